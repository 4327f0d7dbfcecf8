import { setImmediate } from 'node:timers/promises';
import type { Clock } from '../../src/clock.ts';

/** A clock that stands still until all work is waiting for it, and then jumps to the next timer. */
export class FakeClock implements Clock {
  #now = 0;
  #timers: { at: number; callback: () => void }[] = [];
  readonly #startedAt = Date.now();

  now = () => this.#now;
  date = () => new Date(this.#startedAt + this.#now);

  after(ms: number, callback: () => void) {
    const timer = { at: this.#now + Math.max(0, ms), callback };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return {
      cancel: () => {
        this.#timers = this.#timers.filter((it) => it !== timer);
      },
    };
  }

  /** Drives time until the work has ended. */
  async drive<T>(work: Promise<T>): Promise<T> {
    let ended = false;
    const end = () => {
      ended = true;
    };
    work.then(end, end);
    for (await setImmediate(); !ended; await setImmediate()) {
      const timer = this.#timers.shift();
      this.#now = Math.max(this.#now, timer?.at ?? 0);
      timer?.callback();
    }
    return work;
  }
}
