import { createHash } from 'node:crypto';
import type { Box, Point } from '@reprise/schema';
import type { Sharp } from 'sharp';
import { intersect } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';

export const loadSharp = async () => (await import('sharp')).default;

/** The smallest box of whole pixels that holds `box`. */
export function whole(box: Box): Box {
  const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
  return { x, y, width: Math.ceil(box.x + box.width) - x, height: Math.ceil(box.y + box.height) - y };
}

/** A copy of the part of `box` (on the screen) that `pixels` shows. It has no size if they do not meet. */
export function crop(pixels: Pixels, box: Box): Pixels {
  const part = intersect(pixels.box, whole(box));
  if (!part) return { box: { x: box.x, y: box.y, width: 0, height: 0 }, data: Buffer.alloc(0) };
  const rowBytes = part.width * 4;
  const data = Buffer.allocUnsafeSlow(rowBytes * part.height);
  for (let row = 0; row < part.height; row++) {
    const start = ((part.y - pixels.box.y + row) * pixels.box.width + part.x - pixels.box.x) * 4;
    pixels.data.copy(data, row * rowBytes, start, start + rowBytes);
  }
  return { box: part, data };
}

async function load({ box: { width, height }, data }: Pixels): Promise<Sharp> {
  if (!width || !height) throw new Error('An image cannot be made of an empty part of the screen');
  // Copied before the first wait, since the caller may go on painting into `data`.
  const rgb = Buffer.allocUnsafe(width * height * 3);
  for (let from = 0, to = 0; to < rgb.length; from += 4, to += 3) {
    rgb[to] = data[from + 2] as number;
    rgb[to + 1] = data[from + 1] as number;
    rgb[to + 2] = data[from] as number;
  }
  return (await loadSharp())(rgb, { raw: { width, height, channels: 3 } });
}

export const toPng = async (pixels: Pixels): Promise<Buffer> => (await load(pixels)).png().toBuffer();

/** `longEdge` only ever makes it smaller. */
export async function toJpeg(pixels: Pixels, options: { quality?: number; longEdge?: number } = {}): Promise<Buffer> {
  const { quality = 80, longEdge } = options;
  const image = await load(pixels);
  if (longEdge) image.resize(longEdge, longEdge, { fit: 'inside', withoutEnlargement: true });
  return image.jpeg({ quality, optimiseCoding: false }).toBuffer();
}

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
