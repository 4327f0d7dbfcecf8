import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Desktop } from '@reprise/engine/desktop/ports/desktop';
import { Failure, messageOf } from '@reprise/engine/failure';
import PQueue from 'p-queue';
import type { DesktopActivity } from '../protocol/fleet.ts';

const RECONNECT_MS = 1000;

/** What a run or a recording gets while it holds the lease. */
export interface LeasedDesktop {
  desktop: Desktop;
  /** Aborts with a `Failure` when the desktop is lost or the worker has to end. */
  signal: AbortSignal;
  /** Tells the fleet what the desktop is doing. */
  setActivity(activity: DesktopActivity): void;
}

interface Holder {
  abort: AbortController;
  activity?: DesktopActivity;
}

/**
 * Lends the worker's desktop to one run or recording at a time, and connects to it again whenever it is lost.
 * It emits `change` whenever `activity` or `free` may have changed.
 */
export class DesktopLease extends EventEmitter<{ change: [] }> {
  readonly #queue = new PQueue({ concurrency: 1 });
  #desktop?: Desktop;
  #fault = 'the desktop is not connected yet';
  #holder?: Holder;
  #closed = false;

  get activity(): DesktopActivity {
    if (!this.#desktop) return { status: 'down', detail: this.#fault };
    return this.#holder?.activity ?? { status: 'idle' };
  }

  /** For work that sends no input, and so need not hold the lease. */
  get desktop(): Desktop | undefined {
    return this.#desktop;
  }

  get free(): boolean {
    return Boolean(this.#desktop) && !this.#holder && !this.#closed;
  }

  /** Waits for the earlier holders to finish, and then holds the lease while `work` runs. */
  hold<T>(work: (leased: LeasedDesktop) => Promise<T>): Promise<T> {
    return this.#queue.add(() => this.#lendTo(work));
  }

  /** `connect` is told whether an earlier connection was lost or failed. */
  async keepConnected(connect: (lost: boolean) => Promise<Desktop>): Promise<void> {
    for (let lost = false; !this.#closed; lost = true) {
      try {
        const desktop = await connect(lost);
        this.#desktop = desktop;
        this.emit('change');
        await desktop.lost;
        this.#disconnect(new Failure('desktop_unavailable', 'The connection to the desktop was lost'));
        await this.#queue.onIdle();
        await desktop.close();
      } catch (error) {
        this.#fault = messageOf(error);
        this.emit('change');
        await sleep(RECONNECT_MS);
      }
    }
  }

  /** Aborts the holder's work, waits for it to end, and closes the desktop. */
  async close(reason: string): Promise<void> {
    this.#closed = true;
    const desktop = this.#desktop;
    this.#disconnect(new Failure('interrupted', reason));
    await this.#queue.onIdle();
    await desktop?.close();
  }

  #disconnect(reason: Failure): void {
    this.#desktop = undefined;
    this.#fault = reason.message;
    this.#holder?.abort.abort(reason);
    this.emit('change');
  }

  async #lendTo<T>(work: (leased: LeasedDesktop) => Promise<T>): Promise<T> {
    if (!this.#desktop || this.#closed) throw new Failure('desktop_unavailable', this.#fault);
    const holder: Holder = { abort: new AbortController() };
    const setActivity = (activity: DesktopActivity) => {
      holder.activity = activity;
      this.emit('change');
    };
    this.#holder = holder;
    try {
      return await work({ desktop: this.#desktop, signal: holder.abort.signal, setActivity });
    } finally {
      this.#holder = undefined;
      this.emit('change');
    }
  }
}
