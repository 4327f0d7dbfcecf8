import type { Box } from '@reprise/schema';
import type { Screen } from '../desktop/x11/types.ts';
import { intersect } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { crop, toJpeg, toPng } from '../vision/images.ts';

const QUALITY = 70;
/** So many screens may wait in memory for the run to end, or to pause. */
const MOST_WAITING = 12;
const IDLE_MS = 400;

/** A run's screenshots. Taking one costs a step a copy of the screen; encoding waits until the run is idle or over. */
export class Album {
  readonly #shots = new Map<string, Promise<Pixels | undefined>>();
  readonly #taken = new Set<string>();
  #encoding: Promise<unknown> = Promise.resolve();
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly screen: Screen,
    private readonly deliver: (name: string, jpeg: Buffer) => void,
  ) {}

  /** The name of the picture from just before a step acts, which is also the one after the step before it. */
  static nameBefore = (order: number): string => `${order}.jpg`;

  /** Takes the picture, unless it has been taken. */
  take(order: number): void {
    const name = Album.nameBefore(order);
    if (this.#taken.has(name)) return;
    this.#taken.add(name);
    this.#shots.set(
      name,
      this.screen.capture().catch(() => undefined),
    );
    clearTimeout(this.#timer);
    if (this.#shots.size > MOST_WAITING) void this.flush();
    else this.#timer = setTimeout(() => void this.flush(), IDLE_MS);
  }

  /** The PNG of a part of a step's picture, if that is still in memory. */
  async cut(order: number, box: Box): Promise<Buffer | undefined> {
    const pixels = await this.#shots.get(Album.nameBefore(order));
    return pixels && intersect(pixels.box, box) ? toPng(crop(pixels, box)) : undefined;
  }

  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    const batch = [...this.#shots].map(async ([name, shot]) => {
      const pixels = await shot;
      if (pixels) this.deliver(name, await toJpeg(pixels, { quality: QUALITY }));
    });
    this.#shots.clear();
    this.#encoding = Promise.allSettled([this.#encoding, ...batch]).then(() => {});
    await this.#encoding;
  }
}
