import { Progress } from './progress.ts';

/** Runs pieces of work one after another, and can stop them all. */
export class Serial {
  #last: Promise<unknown> = Promise.resolve();
  #stopped?: { reason: unknown };
  #current?: AbortController;

  /** The time in the queue counts towards the deadline. */
  run<T>(outer: Progress, work: (progress: Progress) => Promise<T>): Promise<T> {
    const result = this.#last.then(async () => {
      if (this.#stopped) throw this.#stopped.reason;
      outer.check();
      // `AbortSignal.any` leaks on Node 20 for as long as either signal lives.
      const current = new AbortController();
      const abort = () => current.abort(outer.signal.reason);
      this.#current = current;
      outer.signal.addEventListener('abort', abort);
      try {
        return await work(new Progress(outer.remainingMs, current.signal, outer.log));
      } finally {
        outer.signal.removeEventListener('abort', abort);
      }
    });
    this.#last = result.catch(() => {});
    return result;
  }

  /** Aborts the work in hand, refuses the rest, and resolves when all has ended. */
  async stop(reason: unknown): Promise<void> {
    this.#stopped ??= { reason };
    this.#current?.abort(reason);
    await this.#last;
  }
}
