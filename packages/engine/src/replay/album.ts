import type { Box } from '@reprise/schema';
import type { Screen } from '../desktop/x11/types.ts';
import { intersect } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { crop, toJpeg, toPng } from '../vision/images.ts';

const QUALITY = 70;
/** With more screens than this waiting to be encoded, a step goes without one. */
const MOST_WAITING = 16;

/** A run's screenshots. Taking one costs a step a copy of the screen; they are encoded beside the steps, one at a time. */
export class Album {
  #last?: { order: number; pixels: Promise<Pixels | undefined> };
  #encoding: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(
    private readonly screen: Screen,
    private readonly deliver: (name: string, jpeg: Buffer) => void,
  ) {}

  /** The name of the picture from just before a step acts, which is also the one after the step before it. */
  static nameBefore = (order: number): string => `${order}.jpg`;

  /** Takes the picture, unless it has been taken. */
  take(order: number): void {
    if (this.#last?.order === order || this.#waiting >= MOST_WAITING) return;
    const pixels = this.screen.capture().catch(() => undefined);
    this.#last = { order, pixels };
    this.#waiting++;
    this.#encoding = Promise.all([pixels, this.#encoding])
      .then(async ([shot]) => shot && this.deliver(Album.nameBefore(order), await toJpeg(shot, { quality: QUALITY })))
      .catch(() => {})
      .finally(() => this.#waiting--);
  }

  /** The PNG of a part of the current step's picture. */
  async cut(order: number, box: Box): Promise<Buffer | undefined> {
    const pixels = this.#last?.order === order ? await this.#last.pixels : undefined;
    return pixels && intersect(pixels.box, box) ? toPng(crop(pixels, box)) : undefined;
  }

  /** Resolves when every picture has been handed over. */
  async flush(): Promise<void> {
    await this.#encoding;
  }
}
