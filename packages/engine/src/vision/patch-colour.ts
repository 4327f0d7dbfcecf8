// The patches of a palette have no words and no drawing. Their colours are all that tells them apart.

import { grow } from '../geometry.ts';
import { type Pixels, wordsOf } from '../pixels.ts';
import { crop } from './images.ts';

/** The rest is its border, its rounded corners and the tick of the chosen one. */
const LEAST_SHARE = 0.5;
/** Themes paint controls in greys, which are a little warm or cold at most. */
const LEAST_SATURATION = 40;

/** The one colour that fills most of the picture, as `#rrggbb`, unless that is a grey. */
export function patchColourOf(pixels: Pixels): string | undefined {
  const counts = new Map<number, number>();
  const words = wordsOf(pixels);
  for (const word of words) counts.set(word & 0xffffff, (counts.get(word & 0xffffff) ?? 0) + 1);
  const [colour] = [...counts].find(([, count]) => count > LEAST_SHARE * words.length) ?? [];
  if (colour === undefined) return undefined;
  const channels = [colour >> 16, (colour >> 8) & 0xff, colour & 0xff];
  const isGrey = Math.max(...channels) - Math.min(...channels) < LEAST_SATURATION;
  return isGrey ? undefined : `#${colour.toString(16).padStart(6, '0')}`;
}

/** An icon on a coloured button is known by its drawing, since the colour is the theme's. */
export function isPlainPatch(pixels: Pixels): boolean {
  const { width, height } = pixels.box;
  const middle = wordsOf(crop(pixels, grow(pixels.box, -Math.floor(Math.min(width, height) / 4))));
  return middle.every((it) => it === middle[0]);
}
