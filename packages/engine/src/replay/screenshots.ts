import type { Box } from '@reprise/schema';
import PQueue from 'p-queue';
import type { Clock } from '../clock.ts';
import type { Screen, Unsubscribe } from '../desktop/ports/display.ts';
import { area, intersect, sameBox, union } from '../geometry.ts';
import { Canvas, roundOutward } from '../vision/images.ts';

const QUALITY = 70;
/** With more pictures than this waiting to be encoded, a step goes without one. At half as many, none waits for an idle screen. */
const MOST_WAITING = 24;
const IDLE_MS = 60;
/** A caret or a fading button paints no more pixels than this, and leaves the screen idle. */
const SLIGHT_PAINT = 40_000;
const LONGEST_WAIT_MS = 1000;
/** A run that begins this soon after another goes on from its last picture, which saves encoding a screen that is the same. */
const HANDOVER_MS = 1000;

const justClosed = new WeakMap<Screen, RunScreenshots>();

/**
 * A run's screenshots. Taking one only copies what was painted since the last. Encoding would take a core from the
 * app just as it answers the input, so it waits until the screen is idle.
 */
export class RunScreenshots {
  #canvas?: Canvas;
  #painted?: Box;
  #jpeg?: Buffer;
  #order = 0;
  #busyAt = Number.NEGATIVE_INFINITY;
  #hurried = false;
  #hasFailed = false;
  #wake = () => {};
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #stop: Unsubscribe;

  constructor(
    private readonly screen: Screen,
    private readonly clock: Clock,
    private readonly deliver: (name: string, jpeg: Buffer) => void,
  ) {
    this.#stop = screen.onDamage((box) => {
      this.#painted = this.#painted ? union(this.#painted, box) : box;
      if (area(box) > SLIGHT_PAINT) this.#busyAt = this.clock.now();
    });
    const earlier = justClosed.get(screen);
    justClosed.delete(screen);
    if (!earlier) return;
    [this.#canvas, this.#painted, this.#jpeg] = [earlier.#canvas, earlier.#painted, earlier.#jpeg];
    earlier.#stop();
  }

  /** The name of the picture from just before a step acts, which is also the one after the step before it. */
  static nameBefore = (order: number): string => `${order}.jpg`;

  /** Takes the picture, unless it has been taken. */
  take(order: number): void {
    if (this.#order === order || this.#waiting >= MOST_WAITING) return;
    const all = this.screen.box();
    const canvas = this.#canvas && sameBox(this.#canvas.box, all) ? this.#canvas : new Canvas(all);
    const part = canvas === this.#canvas ? this.#painted && intersect(this.#painted, all) : all;
    [this.#canvas, this.#painted, this.#order, this.#busyAt] = [canvas, undefined, order, this.clock.now()];
    const patch = part && this.screen.capture(part);
    patch?.catch(() => {});
    void this.#enqueue(async () => {
      if (patch) this.#jpeg = await canvas.paint(await patch).jpeg({ quality: QUALITY });
      if (this.#jpeg) this.deliver(RunScreenshots.nameBefore(order), this.#jpeg);
    });
  }

  /** The PNG of a part of the current step's picture. */
  async cut(order: number, box: Box): Promise<Buffer | undefined> {
    const canvas = this.#order === order ? this.#canvas : undefined;
    const part = canvas && intersect(canvas.box, roundOutward(box));
    return part && this.#enqueue(() => canvas.png(part));
  }

  /** No more input will be sent, so nothing waits for an idle screen. */
  hurry(): void {
    this.#hurried = true;
    this.#wake();
  }

  /** Resolves when every picture has been handed over. */
  async close(): Promise<void> {
    this.hurry();
    await this.#queue.onIdle();
    if (this.#hasFailed) return this.#stop();
    justClosed.set(this.screen, this);
    this.clock.after(HANDOVER_MS, () => {
      if (justClosed.get(this.screen) === this) justClosed.delete(this.screen);
      this.#stop();
    });
  }

  async #awaitIdleScreen(latest: number): Promise<void> {
    while (!this.#hurried && this.#waiting < MOST_WAITING / 2) {
      const ms = Math.min(latest, this.#busyAt + IDLE_MS) - this.clock.now();
      if (ms <= 0) return;
      await new Promise<void>((wake) => {
        this.#wake = wake;
        this.clock.after(ms, wake);
      });
    }
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T | undefined> {
    const latest = this.clock.now() + LONGEST_WAIT_MS;
    // A screenshot that cannot be made is no reason to fail a run.
    return this.#queue
      .add(() => this.#awaitIdleScreen(latest).then(work))
      .catch(() => {
        this.#hasFailed = true;
        return undefined;
      });
  }

  get #waiting(): number {
    return this.#queue.size + this.#queue.pending;
  }
}
