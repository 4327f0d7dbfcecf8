import type { Clock } from './clock.ts';
import { systemClock } from './clock.ts';

/** The deadline, abort signal and log of one piece of work. It is passed first to everything that waits. */
export class Progress {
  readonly deadline: number;

  constructor(
    timeoutMs: number,
    readonly signal: AbortSignal = new AbortController().signal,
    readonly log: (message: string) => void = () => {},
    readonly clock: Clock = systemClock,
  ) {
    this.deadline = clock.now() + timeoutMs;
  }

  /** Work with no log, whose time is that of the clock. */
  static on(clock: Clock, timeoutMs: number, signal?: AbortSignal): Progress {
    return new Progress(timeoutMs, signal, undefined, clock);
  }

  get remainingMs(): number {
    return Math.max(0, this.deadline - this.clock.now());
  }

  get expired(): boolean {
    return this.remainingMs === 0;
  }

  /** The same work, with a deadline that is no later than `ms` from now. */
  within(ms: number): Progress {
    return this.renewed(Math.min(ms, this.remainingMs));
  }

  /** The same work, with a new deadline `ms` from now. */
  renewed(ms: number): Progress {
    return new Progress(ms, this.signal, this.log, this.clock);
  }

  /** Throws the reason for the abort, if there was one. Passing the deadline never throws: it is an expected miss. */
  check(): void {
    this.signal.throwIfAborted();
  }

  /** The promise's value, or `undefined` at the deadline. */
  race<T>(promise: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const settle =
        <V>(finish: (value: V) => void) =>
        (value: V) => {
          timer.cancel();
          this.signal.removeEventListener('abort', abort);
          finish(value);
        };
      const abort = () => settle(reject)(this.signal.reason);
      const timer = this.clock.after(this.remainingMs, () => settle(resolve)(undefined));
      this.signal.addEventListener('abort', abort);
      promise.then(settle(resolve), settle(reject));
      if (this.signal.aborted) abort();
    });
  }

  /** Ends early at the deadline. */
  async sleep(ms: number): Promise<void> {
    await this.within(ms).race(new Promise<never>(() => {}));
  }
}
