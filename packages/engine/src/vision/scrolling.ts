// Whether the difference between two pictures is a scroll, and how far it went.
import type { Box } from '@reprise/schema';
import { type Pixels, wordsOf } from '../pixels.ts';
import { changedBox } from './diff.ts';
import { crop } from './images.ts';

/** A scroll bar moves the other way, so the far edge of what changed is left out. */
const SCROLL_BAR = 24;
const FEWEST_LINES = 8;
/** A slider's handle moves too, but is shorter than this. */
const LEAST_OVERLAP = 64;
/** The highlight under the pointer stays where it is, so not every line of pixels moves. */
const LEAST_SHARE = 0.5;

/** A hash for each row, or each column, of pixels. One that is all of one colour has none, since it would match anywhere. */
function hashesOf(pixels: Pixels, sideways: boolean): (number | undefined)[] {
  const [words, { width, height }] = [wordsOf(pixels), pixels.box];
  const [count, full] = sideways ? [width, height] : [height, width];
  const length = full > 3 * SCROLL_BAR ? full - SCROLL_BAR : full;
  return Array.from({ length: count }, (_, line) => {
    const at = (i: number) => (words[sideways ? i * width + line : line * width + i] ?? 0) & 0xffffff;
    let [hash, flat] = [0, true];
    for (let i = 0; i < length; i++) {
      hash = (Math.imul(hash, 31) + at(i)) | 0;
      flat &&= at(i) === at(0);
    }
    return flat ? undefined : hash;
  });
}

export type ScrollMovement =
  { kind: 'none' } | { kind: 'other change' } | { kind: 'scroll'; pane: Box; pixels: number };

export function movementBetween(before: Pixels, after: Pixels, sideways: boolean): ScrollMovement {
  const pane = changedBox(before, after);
  if (!pane) return { kind: 'none' };
  const [old, now] = [hashesOf(crop(before, pane), sideways), hashesOf(crop(after, pane), sideways)];
  let best = { pixels: 0, matches: 0 };
  for (let shift = LEAST_OVERLAP - old.length; shift <= old.length - LEAST_OVERLAP; shift++) {
    const drawn = now.flatMap((hash, i) => (hash !== undefined && i + shift >= 0 && i + shift < old.length ? i : []));
    const matches = drawn.filter((i) => now[i] === old[i + shift]).length;
    if (shift && matches >= Math.max(FEWEST_LINES, LEAST_SHARE * drawn.length) && matches > best.matches)
      best = { pixels: Math.abs(shift), matches };
  }
  return best.matches ? { kind: 'scroll', pane, pixels: best.pixels } : { kind: 'other change' };
}
