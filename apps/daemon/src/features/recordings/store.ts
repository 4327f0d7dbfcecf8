import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readFrames } from '@reprise/engine/record/frames';
import type { Frame, Mark, Page, PageQuery, Recording } from '@reprise/schema';
import { desc, eq, lt } from 'drizzle-orm';
import { type Database, durableTransaction } from '../../db/database.ts';
import { belowCursor, pageOf } from '../../db/page.ts';
import { recordings } from '../../db/tables.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { EventLog } from '../events/log.ts';

const KEPT_WARNINGS = 100;

/** Each recording has a row in the database, and a folder that the worker fills with frames. */
export class RecordingStore {
  /** A pause does not outlast its recording, nor that the daemon, so it is not stored. */
  #pausedId?: string;

  constructor(
    private readonly root: string,
    private readonly db: Database,
    private readonly events: EventLog,
  ) {}

  dirOf(id: string): string {
    return join(this.root, id);
  }

  get(id: string): Recording {
    return this.#toRecording(
      this.db.select().from(recordings).where(eq(recordings.id, id)).get() ?? notFound('recording', id),
    );
  }

  /** Throws for a recording that is still being made. */
  getEnded(id: string): Recording {
    const recording = this.get(id);
    if (recording.status === 'recording')
      throw new ApiError('in_use', `The recording ${id} is still going; stop it first`);
    return recording;
  }

  list(query: PageQuery): Page<Recording> {
    const rows = this.db
      .select()
      .from(recordings)
      .where(belowCursor(recordings.serial, query))
      .orderBy(desc(recordings.serial));
    return pageOf(rows.limit(query.limit + 1).all(), query, (row) => this.#toRecording(row));
  }

  unendedIds(): string[] {
    return this.db
      .select()
      .from(recordings)
      .where(eq(recordings.status, 'recording'))
      .all()
      .map(({ id }) => id);
  }

  async frames(id: string): Promise<Frame[]> {
    return readFrames(this.dirOf(id)).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return [];
      throw error;
    });
  }

  add(id: string, name?: string): Recording {
    durableTransaction(this.db, () => {
      this.db
        .insert(recordings)
        .values({ id, name, status: 'recording', warnings: [], createdAt: new Date().toISOString() })
        .run();
      this.events.notify({ type: 'recording.started', recordingId: id });
    });
    return this.get(id);
  }

  countFrame(id: string, index: number): void {
    if (index <= this.get(id).frameCount) return;
    this.#set(id, { frameCount: index });
    this.events.notify({ type: 'recording.frame', recordingId: id, index });
  }

  noteMark(id: string, mark: Mark): void {
    if (mark.kind === 'pause') this.#pausedId = id;
    if (mark.kind === 'resume') this.#pausedId = undefined;
    this.events.notify({ type: 'recording.marked', recordingId: id, ...mark });
  }

  warn(id: string, message: string): void {
    const { warnings } = this.get(id);
    if (warnings.includes(message) || warnings.length >= KEPT_WARNINGS) return;
    this.#set(id, { warnings: [...warnings, message] });
    this.events.notify({ type: 'recording.warning', recordingId: id, message });
  }

  async end(id: string, error: string | null): Promise<void> {
    const frameCount = (await this.frames(id)).length;
    if (this.get(id).status !== 'recording') return;
    this.#set(id, { status: error ? 'interrupted' : 'stopped', error, frameCount, endedAt: new Date().toISOString() });
    this.events.notify({ type: 'recording.stopped', recordingId: id, frameCount, error });
  }

  endedBefore(time: Date): string[] {
    return this.db
      .select({ id: recordings.id })
      .from(recordings)
      .where(lt(recordings.endedAt, time.toISOString()))
      .all()
      .map(({ id }) => id);
  }

  async delete(id: string): Promise<void> {
    await rm(this.dirOf(this.getEnded(id).id), { recursive: true, force: true });
    this.db.delete(recordings).where(eq(recordings.id, id)).run();
    this.events.notify({ type: 'recording.deleted', recordingId: id });
  }

  #toRecording({ serial: _serial, ...recording }: typeof recordings.$inferSelect): Recording {
    return recording.id === this.#pausedId && recording.status === 'recording'
      ? { ...recording, paused: true }
      : recording;
  }

  #set(id: string, values: Partial<Recording>): void {
    this.db.update(recordings).set(values).where(eq(recordings.id, id)).run();
  }
}
