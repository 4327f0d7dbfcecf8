import PQueue from 'p-queue';
import { Progress } from './progress.ts';

/** Runs pieces of work one after another, and can stop them all. */
export class WorkQueue {
  readonly #queue = new PQueue({ concurrency: 1 });
  #stopped?: { reason: unknown };
  #current?: AbortController;

  /** The time in the queue counts towards the deadline. */
  run<T>(outer: Progress, work: (progress: Progress) => Promise<T>): Promise<T> {
    return this.#queue.add(async () => {
      if (this.#stopped) throw this.#stopped.reason;
      outer.check();
      // `AbortSignal.any` leaks on Node 20 for as long as either signal lives.
      const current = new AbortController();
      const abort = () => current.abort(outer.signal.reason);
      this.#current = current;
      outer.signal.addEventListener('abort', abort);
      try {
        return await work(new Progress(outer.remainingMs, current.signal, outer.log, outer.clock));
      } finally {
        outer.signal.removeEventListener('abort', abort);
      }
    });
  }

  /** Aborts the work in hand, refuses the rest, and resolves when all has ended. */
  async stop(reason: unknown): Promise<void> {
    this.#stopped ??= { reason };
    this.#current?.abort(reason);
    await this.#queue.onIdle();
  }
}
