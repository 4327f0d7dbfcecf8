import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { and, asc, eq, gt, sql } from 'drizzle-orm';
import type { Database } from '../../db/database.ts';
import { runs } from '../../db/tables.ts';
import { FileName } from '../../http/route.ts';
import type { Disk } from '../../system/disk.ts';
import { isEnded } from './steps.ts';

const HAS_SCREENSHOTS = sql`screenshot_bytes > 0`;

export interface Retention {
  days: number;
  megabytes: number;
}

/** The screenshots of runs: a folder for each run. */
export class ScreenshotStore {
  constructor(
    private readonly dir: string,
    private readonly db: Database,
    private readonly disk: Disk,
    private readonly retention: Retention,
  ) {}

  fileOf(runId: string, name: string): string {
    return join(this.dir, runId, name);
  }

  /**
   * Resolves with the bytes written. It never rejects, because a screenshot that cannot be kept must not fail its run.
   */
  async save(runId: string, name: string, jpeg: Buffer): Promise<number> {
    if (!FileName.safeParse(name).success || !this.retention.megabytes || this.disk.fault) return 0;
    try {
      await mkdir(join(this.dir, runId), { recursive: true, mode: 0o700 });
      await writeFile(this.fileOf(runId, name), jpeg, { mode: 0o600 });
      return jpeg.length;
    } catch {
      return 0;
    }
  }

  deleteOf(runId: string): Promise<void> {
    return rm(join(this.dir, runId), { recursive: true, force: true });
  }

  get bytes(): number {
    return (
      this.db.select({ sum: sql<number>`total(screenshot_bytes)` }).from(runs).where(HAS_SCREENSHOTS).get()?.sum ?? 0
    );
  }

  /** Deletes the screenshots of the oldest runs, until the rest are within the limits of age and size. */
  async prune(): Promise<void> {
    const oldest = new Date(Date.now() - this.retention.days * 24 * 3_600_000).toISOString();
    let excess = this.bytes - this.retention.megabytes * 2 ** 20;
    for (
      let run = this.#nextWithScreenshots(0);
      run && (excess > 0 || run.createdAt < oldest);
      run = this.#nextWithScreenshots(run.serial)
    ) {
      if (!isEnded(run.status)) continue;
      await this.deleteOf(run.id);
      this.db.update(runs).set({ screenshotBytes: 0 }).where(eq(runs.id, run.id)).run();
      excess -= run.screenshotBytes;
    }
  }

  #nextWithScreenshots(position: number) {
    const { serial, id, status, createdAt, screenshotBytes } = runs;
    return this.db
      .select({ serial, id, status, createdAt, screenshotBytes })
      .from(runs)
      .where(and(HAS_SCREENSHOTS, gt(serial, position)))
      .orderBy(asc(serial))
      .limit(1)
      .get();
  }
}
