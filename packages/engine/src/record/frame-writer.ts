import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Box, ContentChange, Frame, FrameEffect, LastPicture, WrittenFile } from '@reprise/schema';
import PQueue from 'p-queue';
import { intersect, relativeTo, sameBox } from '../geometry.ts';
import { Canvas, imageId, roundOutward, toPng } from '../vision/images.ts';
import { appendAftermath } from './aftermath.ts';
import { appendLine } from './frames.ts';
import type { ScreenPicture } from './screen-picture.ts';
import { nameOfPart, nameOfScreen, SCREENSHOT_QUALITY } from './screenshots.ts';

export type FrameDraft = Omit<Frame, 'index' | 'screenshots'>;

/** With more screens than this waiting to be encoded, frames go without new pictures, so that memory stays flat. */
const MOST_BEHIND = 4;

/** Not even the length of a secret is kept. */
const withoutSecret = ({ event }: Frame, effect: FrameEffect): FrameEffect =>
  event.type === 'secret' ? { ...effect, heldLength: undefined, completion: undefined } : effect;

/** Puts frames on disk in the order of their gestures, however long each takes to be described. */
export class FrameWriter {
  count = 0;
  /** Resolves with the first error. Nothing is written after it. */
  readonly failed: Promise<Error>;
  #fail: (error: Error) => void = () => {};
  #broken = false;
  readonly #lines = new PQueue({ concurrency: 1 });
  /** A picture is named by its hash, so one that comes again is not written again. */
  readonly #stored = new Map<string, Promise<void>>();
  /** One serves every screenshot in turn: a new one for each would be megabytes of garbage. */
  #canvas?: Canvas;
  #onCanvas?: ScreenPicture;
  readonly #encoding = new PQueue({ concurrency: 1 });
  /** A part is cut only when its turn comes. Until then it shares its pixels with the other pictures of the screen. */
  readonly #cutting = new PQueue({ concurrency: 2 });
  #last?: { pixels: WeakRef<ScreenPicture>; id: Promise<string> };
  readonly #effects = new Set<Promise<unknown>>();

  constructor(
    private readonly dir: string,
    private readonly onFrame: (frame: Frame) => void,
  ) {
    this.failed = new Promise((resolve) => {
      this.#fail = (error) => {
        this.#broken = true;
        resolve(error);
      };
    });
  }

  /** A draft that comes to nothing is no frame. */
  add(
    draft: Promise<FrameDraft | undefined>,
    pixels: ScreenPicture,
    window: Box | undefined,
    effect?: Promise<FrameEffect>,
  ): void {
    const described = Promise.all([draft, this.#screenshots(pixels, window)]);
    described.catch(this.#fail);
    const written = this.#enqueue(async () => {
      const [rest, screenshots] = await described;
      if (!rest) return undefined;
      const frame = { index: this.count + 1, ...rest, screenshots };
      await appendLine(this.dir, frame);
      this.count++;
      this.onFrame(frame);
      return frame;
    });
    const noted = Promise.all([written, effect])
      .then(([frame, known]) =>
        frame && known
          ? this.#enqueue(() => appendLine(this.dir, { effectOf: frame.index, effect: withoutSecret(frame, known) }))
          : undefined,
      )
      .catch(this.#fail)
      .finally(() => this.#effects.delete(noted));
    this.#effects.add(noted);
  }

  addAftermath(line: ContentChange | LastPicture | WrittenFile): void {
    void this.#enqueue(() => appendAftermath(this.dir, line));
  }

  /** Stores a part of the screen, and gives its id. */
  async image(pixels: ScreenPicture, box: Box): Promise<string> {
    const png = await this.#cutting.add(() => toPng(pixels.crop(box)));
    const id = imageId(png);
    await this.#store(`${id}.png`, png);
    return id;
  }

  async drain(): Promise<void> {
    await Promise.all(this.#effects);
    await this.#lines.onIdle();
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T | undefined> {
    return this.#lines.add(async () =>
      this.#broken ? undefined : work().catch((error: Error) => void this.#fail(error)),
    );
  }

  async #store(name: string, bytes: Buffer): Promise<void> {
    if (!this.#stored.has(name)) this.#stored.set(name, writeFile(join(this.dir, name), bytes, { mode: 0o600 }));
    await this.#stored.get(name);
  }

  async #screenshots(pixels: ScreenPicture, window: Box | undefined): Promise<Frame['screenshots']> {
    if (this.#last?.pixels.deref() !== pixels) {
      if (this.#encoding.size + this.#encoding.pending >= MOST_BEHIND) return {};
      this.#last = { pixels: new WeakRef(pixels), id: this.#encoding.add(() => this.#storeScreen(pixels)) };
    }
    const id = await this.#last.id;
    const part = window && intersect(roundOutward(window), pixels.box);
    return { full: nameOfScreen(id), window: part && nameOfPart(id, relativeTo(part, pixels.box)) };
  }

  async #storeScreen(pixels: ScreenPicture): Promise<string> {
    const canvas = this.#canvas && sameBox(this.#canvas.box, pixels.box) ? this.#canvas : new Canvas(pixels.box);
    for (const band of pixels.changedSince(this.#onCanvas)) canvas.paint(band);
    [this.#canvas, this.#onCanvas] = [canvas, pixels];
    const jpeg = await canvas.jpeg({ quality: SCREENSHOT_QUALITY });
    const id = imageId(jpeg);
    await this.#store(nameOfScreen(id), jpeg);
    return id;
  }
}
