import { EventEmitter } from 'node:events';
import { Failure } from '@reprise/engine/failure';
import type { Workplace } from './runs.ts';

/** Keeps count of the runs that have a throw-away desktop. It emits `free` when one has ended. */
export class IsolatedDesktops extends EventEmitter<{ free: [] }> {
  readonly #busy = new Map<Promise<void>, AbortController>();
  #closed = false;

  constructor(
    private readonly most: number,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    super();
  }

  get free(): boolean {
    return !this.#closed && this.#busy.size < this.most;
  }

  /** The desktop is started only once the work asks for it, which is when it has been granted a run. */
  hold(work: (place: Workplace) => Promise<void>): Promise<void> {
    const abort = new AbortController();
    const done: Promise<void> = work({
      signal: abort.signal,
      setActivity() {},
      use: async (task) => {
        const { openIsolatedDesktop } = await import('@reprise/engine/desktop/isolated');
        const desktop = await openIsolatedDesktop(this.env);
        let isInUse = true;
        void desktop.lost.then(
          () => isInUse && abort.abort(new Failure('desktop_unavailable', "The run's virtual desktop ended")),
        );
        return task(desktop).finally(() => {
          isInUse = false;
          return desktop.close();
        });
      },
    }).finally(() => {
      this.#busy.delete(done);
      this.emit('free');
    });
    this.#busy.set(done, abort);
    return done;
  }

  async close(reason: string): Promise<void> {
    this.#closed = true;
    for (const abort of this.#busy.values()) abort.abort(new Failure('interrupted', reason));
    await Promise.allSettled(this.#busy.keys());
  }
}
