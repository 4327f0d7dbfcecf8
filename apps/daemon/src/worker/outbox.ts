import { setTimeout as sleep } from 'node:timers/promises';
import type { WorkerReport } from '../protocol/fleet.ts';

const BATCH_BYTES = 2 * 2 ** 20;
const BATCH_LENGTH = 500;
const MOST_UNSENT_BYTES = 64 * 2 ** 20;
const GIVE_UP_MS = 24 * 3_600_000;

const screenshotBytesOf = (report: WorkerReport): number => (report.kind === 'screenshot' ? report.jpeg.length : 0);

const bytesOf = (report: WorkerReport): number =>
  report.kind === 'output' ? JSON.stringify(report.change).length : screenshotBytesOf(report);

/** A run's reports. They go to its owner in order, and each is kept until the owner has stored it. */
export class Outbox {
  /** Resolves when the owner says that the run has ended, or has not answered for a day. */
  readonly closed: Promise<void>;
  readonly #unsent: WorkerReport[] = [];
  #unsentBytes = 0;
  #wake = () => {};

  constructor(private readonly send: (offset: number, reports: WorkerReport[]) => Promise<{ ended: boolean }>) {
    this.closed = this.#deliver();
  }

  /** While the owner is away, screenshots past a limit are dropped. Nothing else ever is. */
  push(report: WorkerReport): void {
    if (screenshotBytesOf(report) && this.#unsentBytes > MOST_UNSENT_BYTES) return;
    this.#unsentBytes += screenshotBytesOf(report);
    this.#unsent.push(report);
    this.#wake();
  }

  #batch(): WorkerReport[] {
    let bytes = 0;
    return this.#unsent.slice(0, BATCH_LENGTH).filter((report) => {
      if (bytes >= BATCH_BYTES) return false;
      bytes += bytesOf(report);
      return true;
    });
  }

  async #deliver(): Promise<void> {
    let [offset, failures, answeredAt] = [0, 0, performance.now()];
    while (!failures || performance.now() - answeredAt < GIVE_UP_MS) {
      if (!this.#unsent.length) await new Promise<void>((resolve) => (this.#wake = resolve));
      const batch = this.#batch();
      const answer = await this.send(offset, batch).catch(() => undefined);
      if (answer?.ended) return;
      if (!answer) {
        await sleep(Math.min(++failures * 100, 1000));
        continue;
      }
      [offset, failures, answeredAt] = [offset + batch.length, 0, performance.now()];
      for (const report of this.#unsent.splice(0, batch.length)) this.#unsentBytes -= screenshotBytesOf(report);
    }
  }
}
