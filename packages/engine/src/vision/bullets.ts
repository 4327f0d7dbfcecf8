// Whether typing drew bullets in place of its letters, told from two pictures of its window or field.

import type { Box } from '@reprise/schema';
import { grow } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { changedBox } from './diff.ts';
import { crop } from './images.ts';
import { greenAt, range, stretches } from './ink.ts';

const HIGHEST_LINE = 64;
/** So many dots in a row are not a part of any writing. */
const ENOUGH_DOTS = 3;

/** The changes that are as high as a line of text. A meter or a button elsewhere may change with the typing. */
function changedLines(before: Pixels, after: Pixels): Box[] {
  const { box } = after;
  const bytes = box.width * 4;
  const differs = (y: number) =>
    before.data.compare(after.data, y * bytes, (y + 1) * bytes, y * bytes, (y + 1) * bytes) !== 0;
  return stretches(range(box.height).map(differs))
    .filter(([, height]) => height <= HIGHEST_LINE)
    .map(([y, height]) => ({ ...box, y: box.y + y, height }))
    .flatMap((line) => changedBox(crop(before, line), crop(after, line)) ?? []);
}

/** The same mark, of any shape, appeared again and again at an even pace. */
function repeatsOneMark(before: Pixels, after: Pixels, count: number): boolean {
  const { width, height } = after.box;
  const inked = (x: number, y: number) => Math.abs(greenAt(before, x, y) - greenAt(after, x, y)) > 24;
  const columns = range(width).map((x) =>
    range(height)
      .map((y) => Number(inked(x, y)))
      .join(''),
  );
  // The caret spoils a few columns at each end.
  const inner = columns.slice(4, -4);
  const misfits = (period: number) => inner.filter((column, x) => x >= period && column !== inner[x - period]).length;
  return (
    new Set(inner).size > 1 &&
    range(30)
      .map((i) => i + 4)
      .filter((period) => period * 2 <= inner.length && period * count >= inner.length * 0.6)
      .some((period) => misfits(period) <= inner.length / 10)
  );
}

/** The most round, solid marks in a row. This needs no picture from before, which a placeholder's words would spoil. */
function dotsInRow(line: Pixels): number {
  const { width, height } = line.box;
  const greens = range(width * height).map((i) => greenAt(line, i % width, Math.floor(i / width)));
  const paper = greens[0] ?? 0;
  const contrast = greens.reduce((most, it) => Math.max(most, Math.abs(it - paper)), 0);
  const inked = (x: number, y: number) => Math.abs(greenAt(line, x, y) - paper) > Math.max(24, contrast / 2);
  const marks = stretches(range(width).map((x) => range(height).some((y) => inked(x, y))));
  const isDot = ([left, size]: [number, number]) => {
    const rows = range(height)
      .map((y) => stretches(range(size).map((x) => inked(left + x, y))))
      .filter((row) => row.length);
    const ink = rows.flat().reduce((sum, [, length]) => sum + length, 0);
    const isRound = size >= 3 && Math.abs(rows.length - size) <= Math.max(1, size / 4);
    return isRound && rows.every((row) => row.length === 1) && ink >= 0.62 * size * rows.length;
  };
  return Math.max(0, ...stretches(marks.map(isDot)).map(([, length]) => length));
}

/** `undefined` if the typing drew nothing at all. */
export function drewBullets(before: Pixels, after: Pixels, within: Box, typed: string): boolean | undefined {
  const [old, now] = [crop(before, within), crop(after, within)];
  if (!changedBox(old, now)) return undefined;
  const count = [...typed].length;
  const dots = Math.min(count, ENOUGH_DOTS);
  const typedDots = new RegExp(`[.•●·]{${dots}}`, 'u').test(typed);
  return changedLines(old, now).some(
    (line) =>
      (new Set(typed).size > 1 && repeatsOneMark(crop(old, line), crop(now, line), count)) ||
      (count > 1 && !typedDots && dotsInRow(crop(now, grow(line, 1))) >= dots),
  );
}
