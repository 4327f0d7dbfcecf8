// What is drawn in the margin before the words of a menu item or a tick box.

import type { Pixels } from '../pixels.ts';
import { crop } from './images.ts';
import { greenAt, range, stretches } from './ink.ts';
import { patchColourOf } from './patch-colour.ts';

export type MenuMark = 'nothing' | 'empty box' | 'ticked box' | 'other';

/** A menu's border and the lines between its items lie within this many pixels of an item's edge. */
const EDGE = 2;
const SMALLEST_BOX = 10;
const LEAST_CONTRAST = 20;
const TICK_CONTRAST = 60;
/** As a share of the inside of its box. */
const TALLEST_DASH = 0.4;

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
  const inside = { x: item.box.x + left + 3, y: item.box.y + top + 3, width: size - 6, height: size - 6 };
  return markInside(crop(item, inside), paper);
}

/** A dash or a fill of colour may mean that the box is partly ticked. */
function markInside(inside: Pixels, paper: number): MenuMark {
  const size = inside.box.width;
  const rows = range(size).map((y) => range(size).map((x) => greenAt(inside, x, y)));
  const isUneven = (shades: number[]) => Math.max(...shades) - Math.min(...shades) > TICK_CONTRAST;
  const fill = greenAt(inside, 0, 0);
  if (!isUneven(rows.flat()))
    return patchColourOf(inside) && Math.abs(fill - paper) > LEAST_CONTRAST ? 'other' : 'empty box';
  return rows.filter((row) => isUneven([fill, ...row])).length > size * TALLEST_DASH ? 'ticked box' : 'other';
}
