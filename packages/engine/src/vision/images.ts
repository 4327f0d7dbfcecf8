import { createHash } from 'node:crypto';
import type { Box, Point } from '@reprise/schema';
import type { Sharp } from 'sharp';
import { intersect, relativeTo } from '../geometry.ts';
import { type Pixels, wordsOf } from '../pixels.ts';

interface JpegOptions {
  quality?: number;
  longEdge?: number;
}

export async function loadSharp() {
  const { default: sharp } = await import('sharp');
  // The cache of sharp would keep whole screens in memory, and could return an old image of a canvas that has been
  // painted since.
  sharp.cache(false);
  return sharp;
}

/** The smallest box of whole pixels that holds `box`. */
export function roundOutward(box: Box): Box {
  const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
  return { x, y, width: Math.ceil(box.x + box.width) - x, height: Math.ceil(box.y + box.height) - y };
}

/** A copy of the part of `box` (on the screen) that `pixels` shows. It has no size if they do not meet. */
export function crop(pixels: Pixels, box: Box): Pixels {
  const part = intersect(pixels.box, roundOutward(box));
  if (!part) return { box: { x: box.x, y: box.y, width: 0, height: 0 }, data: Buffer.alloc(0) };
  const rowBytes = part.width * 4;
  const data = Buffer.allocUnsafeSlow(rowBytes * part.height);
  for (let row = 0; row < part.height; row++) {
    const start = ((part.y - pixels.box.y + row) * pixels.box.width + part.x - pixels.box.x) * 4;
    pixels.data.copy(data, row * rowBytes, start, start + rowBytes);
  }
  return { box: part, data };
}

/** A copy of `pixels` that shows what `other` does inside the boxes. */
export function withPartsOf(pixels: Pixels, other: Pixels, boxes: Box[]): Pixels {
  const copy = crop(pixels, pixels.box);
  for (const shared of boxes.flatMap((box) => intersect(box, pixels.box) ?? [])) {
    const { box, data } = crop(other, shared);
    for (let row = 0; row < box.height; row++) {
      const start = ((box.y - copy.box.y + row) * copy.box.width + box.x - copy.box.x) * 4;
      data.copy(copy.data, start, row * box.width * 4, (row + 1) * box.width * 4);
    }
  }
  return copy;
}

/** An RGB picture, as the encoders need it. A series of screenshots is cheap if only what changed is painted again. */
export class Canvas {
  readonly #rgb: Buffer;

  constructor(readonly box: Box) {
    if (!box.width || !box.height) throw new Error('An image cannot be made of an empty part of the screen');
    this.#rgb = Buffer.allocUnsafe(box.width * box.height * 3);
  }

  /** `pixels` must lie within the canvas. */
  paint(pixels: Pixels): this {
    const [{ x, y, width, height }, words, rgb] = [pixels.box, wordsOf(pixels), this.#rgb];
    const view = new DataView(rgb.buffer, rgb.byteOffset, rgb.length);
    for (let row = 0, from = 0; row < height && width > 0; row++) {
      let to = ((y - this.box.y + row) * this.box.width + x - this.box.x) * 3;
      // One 32-bit write for each pixel is faster than three bytes. The next pixel overwrites the fourth byte.
      for (const last = from + width - 1; from < last; from++, to += 3) view.setInt32(to, (words[from] as number) << 8);
      rgb.writeUIntBE((words[from++] as number) & 0xffffff, to, 3);
    }
    return this;
  }

  async png(part?: Box): Promise<Buffer> {
    return (await this.#image(part)).png().toBuffer();
  }

  /** `longEdge` only ever makes it smaller. */
  async jpeg({ quality = 80, longEdge }: JpegOptions = {}): Promise<Buffer> {
    const image = await this.#image();
    if (longEdge) image.resize(longEdge, longEdge, { fit: 'inside', withoutEnlargement: true });
    return image.jpeg({ quality, optimiseCoding: false }).toBuffer();
  }

  async #image(part?: Box): Promise<Sharp> {
    const raw = { width: this.box.width, height: this.box.height, channels: 3 } as const;
    const image = (await loadSharp())(this.#rgb, { raw });
    if (!part) return image;
    const { x, y, width, height } = relativeTo(part, this.box);
    return image.extract({ left: x, top: y, width, height });
  }
}

export const toPng = async (pixels: Pixels): Promise<Buffer> => new Canvas(pixels.box).paint(pixels).png();

export const toJpeg = async (pixels: Pixels, options?: JpegOptions): Promise<Buffer> =>
  new Canvas(pixels.box).paint(pixels).jpeg(options);

/** A PNG or JPEG file as pixels whose top left corner lies at `origin`. */
export async function decode(file: Buffer, origin: Point = { x: 0, y: 0 }): Promise<Pixels> {
  const image = (await loadSharp())(file).toColourspace('srgb').ensureAlpha();
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  for (let at = 0; at < data.length; at += 4) {
    const red = data[at] as number;
    data[at] = data[at + 2] as number;
    data[at + 2] = red;
    data[at + 3] = 0;
  }
  return { box: { x: origin.x, y: origin.y, width: info.width, height: info.height }, data };
}

export const imageId = (png: Buffer): string => createHash('sha256').update(png).digest('hex');
