import type { Box } from '@reprise/schema';
import type { Screen, Unsubscribe } from '../desktop/x11/types.ts';
import { intersect, sameBox, union } from '../geometry.ts';
import { Canvas, whole } from '../vision/images.ts';

const QUALITY = 70;
/** With more pictures than this waiting to be encoded, a step goes without one. */
const MOST_WAITING = 16;

/** A run's screenshots. One costs a step a copy of what was painted since the last; they are encoded beside the steps. */
export class Album {
  #canvas?: Canvas;
  #painted?: Box;
  #jpeg?: Buffer;
  #order = 0;
  #waiting = 0;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #stop: Unsubscribe;

  constructor(
    private readonly screen: Screen,
    private readonly deliver: (name: string, jpeg: Buffer) => void,
  ) {
    this.#stop = screen.onDamage((box) => {
      this.#painted = this.#painted ? union(this.#painted, box) : box;
    });
  }

  /** The name of the picture from just before a step acts, which is also the one after the step before it. */
  static nameBefore = (order: number): string => `${order}.jpg`;

  /** Takes the picture, unless it has been taken. */
  take(order: number): void {
    if (this.#order === order || this.#waiting >= MOST_WAITING) return;
    const all = this.screen.box();
    const canvas = this.#canvas && sameBox(this.#canvas.box, all) ? this.#canvas : new Canvas(all);
    const part = canvas === this.#canvas ? this.#painted && intersect(this.#painted, all) : all;
    [this.#canvas, this.#painted, this.#order] = [canvas, undefined, order];
    const patch = part && this.screen.capture(part);
    patch?.catch(() => {});
    void this.#enqueue(async () => {
      if (patch) this.#jpeg = await canvas.paint(await patch).jpeg({ quality: QUALITY });
      if (this.#jpeg) this.deliver(Album.nameBefore(order), this.#jpeg);
    });
  }

  /** The PNG of a part of the current step's picture. */
  async cut(order: number, box: Box): Promise<Buffer | undefined> {
    const canvas = this.#order === order ? this.#canvas : undefined;
    const part = canvas && intersect(canvas.box, whole(box));
    return part && this.#enqueue(() => canvas.png(part));
  }

  /** Resolves when every picture has been handed over. */
  async close(): Promise<void> {
    this.#stop();
    await this.#queue;
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T | undefined> {
    this.#waiting++;
    const result = this.#queue
      .then(work)
      .catch(() => undefined)
      .finally(() => this.#waiting--);
    this.#queue = result;
    return result;
  }
}
