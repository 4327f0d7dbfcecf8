// A frame's screenshots. Only the whole screen is stored: the name of a window's says which part of which screen it is.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Box } from '@reprise/schema';
import { loadSharp } from '../vision/images.ts';

export const SCREENSHOT_QUALITY = 90;

const NAME_OF_PART = /^([0-9a-f]{64})-(\d+)-(\d+)-(\d+)x(\d+)\.jpg$/;

export const nameOfScreen = (id: string): string => `${id}.jpg`;

/** `part` is relative to the screen's picture. */
export const nameOfPart = (id: string, { x, y, width, height }: Box): string =>
  `${id}-${x}-${y}-${width}x${height}.jpg`;

/** Any picture of a recording, by its name. It rejects if there is none. */
export async function readPicture(dir: string, name: string): Promise<Buffer> {
  const [, id, ...numbers] = NAME_OF_PART.exec(name) ?? [];
  if (!id) return readFile(join(dir, name));
  const [left = 0, top = 0, width = 0, height = 0] = numbers.map(Number);
  const [sharp, screen] = await Promise.all([loadSharp(), readFile(join(dir, nameOfScreen(id)))]);
  return sharp(screen).extract({ left, top, width, height }).jpeg({ quality: SCREENSHOT_QUALITY }).toBuffer();
}
