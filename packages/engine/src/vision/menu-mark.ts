// What is drawn in the margin before the words of a menu item or a tick box.

import type { Pixels } from '../pixels.ts';
import { greenAt, range, stretches } from './ink.ts';

export type MenuMark = 'nothing' | 'empty box' | 'ticked box' | 'other';

/** A menu's border and the lines between its items lie within this many pixels of an item's edge. */
const EDGE = 2;
const SMALLEST_BOX = 10;
const LEAST_CONTRAST = 20;
const TICK_CONTRAST = 60;

export function menuMarkOf(item: Pixels, leastContrast = LEAST_CONTRAST): MenuMark {
  const { width, height } = item.box;
  const paper = greenAt(item, EDGE, EDGE);
  const inked = (x: number, y: number) =>
    x >= EDGE && y >= EDGE && y < height - EDGE && Math.abs(greenAt(item, x, y) - paper) > leastContrast;
  const [columns] = stretches(range(Math.min(width, 2 * height)).map((x) => range(height).some((y) => inked(x, y))));
  if (!columns || columns[0] > 0.7 * height) return 'nothing';
  const [left, size] = columns;
  const [top = 0, tall = 0] = stretches(range(height).map((y) => range(size).some((x) => inked(left + x, y))))[0] ?? [];
  if (size < SMALLEST_BOX || Math.abs(tall - size) > 1) return 'other';
  // The corners may be rounded, but the sides of a ring are much shorter than this.
  const isSide = (at: (i: number) => boolean) => range(size).filter(at).length >= 0.7 * size;
  const sides = [
    (i: number) => inked(left + i, top),
    (i: number) => inked(left, top + i),
    (i: number) => inked(left + size - 1, top + i),
  ];
  if (!sides.every(isSide)) return 'other';
  const inside = range(size - 6).flatMap((y) => range(size - 6).map((x) => greenAt(item, left + 3 + x, top + 3 + y)));
  return Math.max(...inside) - Math.min(...inside) > TICK_CONTRAST ? 'ticked box' : 'empty box';
}
