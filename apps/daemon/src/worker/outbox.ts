import { setTimeout as sleep } from 'node:timers/promises';
import type { Report } from '../protocol/fleet.ts';

const BATCH_BYTES = 2 * 2 ** 20;
const BATCH_LENGTH = 500;
const HELD_SCREENSHOT_BYTES = 64 * 2 ** 20;
const GIVE_UP_MS = 24 * 3_600_000;

const weightOf = (report: Report): number => (report.kind === 'screenshot' ? report.jpeg.length : 0);

/** A run's reports. They go to its owner in order, and each is kept until the owner has stored it. */
export class Outbox {
  /** Resolves when the owner has the outcome, or wants no more. */
  readonly closed: Promise<void>;
  readonly #held: Report[] = [];
  #heldBytes = 0;
  #wake = () => {};

  constructor(private readonly send: (offset: number, reports: Report[]) => Promise<{ ended: boolean }>) {
    this.closed = this.#deliver();
  }

  /** While the owner is away, screenshots past a limit are dropped. Nothing else ever is. */
  push(report: Report): void {
    if (weightOf(report) && this.#heldBytes > HELD_SCREENSHOT_BYTES) return;
    this.#heldBytes += weightOf(report);
    this.#held.push(report);
    this.#wake();
  }

  #batch(): Report[] {
    let bytes = 0;
    return this.#held.slice(0, BATCH_LENGTH).filter((report) => {
      const fits = bytes < BATCH_BYTES;
      bytes += weightOf(report);
      return fits;
    });
  }

  async #deliver(): Promise<void> {
    let [offset, failures, heardAt] = [0, 0, performance.now()];
    while (!failures || performance.now() - heardAt < GIVE_UP_MS) {
      if (!this.#held.length) await new Promise<void>((resolve) => (this.#wake = resolve));
      const batch = this.#batch();
      const answer = await this.send(offset, batch).catch(() => undefined);
      if (answer?.ended) return;
      if (!answer) {
        await sleep(Math.min(++failures * 100, 1000));
        continue;
      }
      [offset, failures, heardAt] = [offset + batch.length, 0, performance.now()];
      for (const report of this.#held.splice(0, batch.length)) this.#heldBytes -= weightOf(report);
    }
  }
}
