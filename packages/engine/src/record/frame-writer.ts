import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Box, ContentChange, Frame, FrameEffect, LastPicture, WrittenFile } from '@reprise/schema';
import PQueue from 'p-queue';
import { intersect, sameBox } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { Canvas, crop, imageId, toPng } from '../vision/images.ts';
import { appendAftermath } from './aftermath.ts';
import { appendLine } from './frames.ts';

export type FrameDraft = Omit<Frame, 'index' | 'screenshots'>;

/** With more screens than this waiting to be encoded, frames go without new pictures, so that memory stays flat. */
const MOST_BEHIND = 4;
const QUALITY = 90;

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
  #pictures = 0;
  /** One serves every screenshot in turn: a new one for each would be megabytes of garbage. */
  #canvas?: Canvas;
  readonly #encoding = new PQueue({ concurrency: 1 });
  #last?: { pixels: WeakRef<Pixels>; window: string; names: Promise<Frame['screenshots']> };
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
    pixels: Pixels,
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
  async image(pixels: Pixels, box: Box): Promise<string> {
    const png = await toPng(crop(pixels, box));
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

  async #store(name: string, bytes: Buffer): Promise<string> {
    await writeFile(join(this.dir, name), bytes, { mode: 0o600 });
    return name;
  }

  #screenshots(pixels: Pixels, box: Box | undefined): Promise<Frame['screenshots']> {
    const window = JSON.stringify(box);
    if (this.#last?.pixels.deref() === pixels && this.#last.window === window) return this.#last.names;
    if (this.#encoding.size + this.#encoding.pending >= MOST_BEHIND) return Promise.resolve({});
    const number = ++this.#pictures;
    const names = this.#encoding.add(() => this.#encode(number, pixels, box));
    this.#last = { pixels: new WeakRef(pixels), window, names };
    return names;
  }

  async #encode(number: number, pixels: Pixels, box: Box | undefined): Promise<Frame['screenshots']> {
    const canvas = this.#canvas && sameBox(this.#canvas.box, pixels.box) ? this.#canvas : new Canvas(pixels.box);
    this.#canvas = canvas.paint(pixels);
    const save = async (kind: string, part?: Box) =>
      part && this.#store(`${number}-${kind}.jpg`, await canvas.jpeg({ quality: QUALITY, part }));
    const [full, window] = await Promise.all([
      save('full', canvas.box),
      save('window', box && intersect(box, canvas.box)),
    ]);
    return { full, window };
  }
}
