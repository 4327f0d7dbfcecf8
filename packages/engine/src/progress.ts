/** The deadline, abort signal and log of one piece of work. It is passed first to everything that waits. */
export class Progress {
  readonly deadline: number;

  constructor(
    timeoutMs: number,
    readonly signal: AbortSignal = new AbortController().signal,
    readonly log: (message: string) => void = () => {},
  ) {
    this.deadline = performance.now() + timeoutMs;
  }

  get remainingMs(): number {
    return Math.max(0, this.deadline - performance.now());
  }

  get expired(): boolean {
    return this.remainingMs === 0;
  }

  /** The same work, with a deadline that is no later than `ms` from now. */
  within(ms: number): Progress {
    return new Progress(Math.min(ms, this.remainingMs), this.signal, this.log);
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
          clearTimeout(timer);
          this.signal.removeEventListener('abort', abort);
          finish(value);
        };
      const abort = () => settle(reject)(this.signal.reason);
      const timer = setTimeout(() => settle(resolve)(undefined), Math.min(Math.ceil(this.remainingMs), 2 ** 31 - 1));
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
