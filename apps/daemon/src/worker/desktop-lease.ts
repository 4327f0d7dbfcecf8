import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Desktop } from '@reprise/engine/desktop/ports/desktop';
import { Failure, messageOf } from '@reprise/engine/failure';
import type { Activity } from '../protocol/fleet.ts';

const RECONNECT_MS = 1000;

export interface Turn {
  desktop: Desktop;
  /** Aborts with a `Failure` when the desktop is lost or the worker has to end. */
  signal: AbortSignal;
  /** Tells the fleet what the desktop is doing. */
  show(activity: Activity): void;
}

/** The worker's one desktop: it is connected again whenever it is lost, and does one thing at a time. */
export class Seat extends EventEmitter<{ change: [] }> {
  #desktop?: Desktop;
  #fault = 'the desktop is not connected yet';
  #turn?: { abort: AbortController; activity?: Activity };
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  get activity(): Activity {
    if (!this.#desktop) return { status: 'down', detail: this.#fault };
    return this.#turn?.activity ?? { status: 'idle' };
  }

  /** For work that only looks, and so needs no turn. */
  get desktop(): Desktop | undefined {
    return this.#desktop;
  }

  get free(): boolean {
    return Boolean(this.#desktop) && !this.#turn && !this.#closed;
  }

  /** Does `work` once all earlier turns are over. */
  take<T>(work: (turn: Turn) => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => this.#work(work));
    this.#queue = result.catch(() => {});
    return result;
  }

  async keepConnected(connect: (lost: boolean) => Promise<Desktop>): Promise<void> {
    for (let lost = false; !this.#closed; lost = true) {
      try {
        const desktop = await connect(lost);
        this.#desktop = desktop;
        this.emit('change');
        await desktop.lost;
        this.#disconnect(new Failure('desktop_unavailable', 'The connection to the X server was lost'));
        await this.#queue;
        await desktop.close();
      } catch (error) {
        this.#fault = messageOf(error);
        this.emit('change');
        await sleep(RECONNECT_MS);
      }
    }
  }

  /** Cuts the current turn short, and resolves when it has let go of the desktop. */
  async close(reason: string): Promise<void> {
    this.#closed = true;
    const desktop = this.#desktop;
    this.#disconnect(new Failure('interrupted', reason));
    await this.#queue;
    await desktop?.close();
  }

  #disconnect(reason: Failure): void {
    this.#desktop = undefined;
    this.#fault = reason.message;
    this.#turn?.abort.abort(reason);
    this.emit('change');
  }

  async #work<T>(work: (turn: Turn) => Promise<T>): Promise<T> {
    if (!this.#desktop || this.#closed) throw new Failure('desktop_unavailable', this.#fault);
    const turn: { abort: AbortController; activity?: Activity } = { abort: new AbortController() };
    const show = (activity: Activity) => {
      turn.activity = activity;
      this.emit('change');
    };
    this.#turn = turn;
    try {
      return await work({ desktop: this.#desktop, signal: turn.abort.signal, show });
    } finally {
      this.#turn = undefined;
      this.emit('change');
    }
  }
}
