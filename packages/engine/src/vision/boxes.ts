// How boxes relate to each other in a page layout: the gaps between them, and their rows and columns.
import type { Box, Point } from '@reprise/schema';
import { area, contains, pointIn } from '../geometry.ts';

export interface HasBox {
  box: Box;
}

export const right = (box: Box): number => box.x + box.width;
export const bottom = (box: Box): number => box.y + box.height;

export const boxAt = ({ x, y }: Point): Box => ({ x, y, width: 1, height: 1 });

/** Whether a box has the shape of some words, and not of an icon or a single letter. */
export const isWide = (box: Box): boolean => box.width > 1.2 * box.height;

/** The horizontal gap between two boxes. It is negative where they overlap. */
export const gapX = (a: Box, b: Box): number => Math.max(a.x, b.x) - Math.min(right(a), right(b));
export const gapY = (a: Box, b: Box): number => Math.max(a.y, b.y) - Math.min(bottom(a), bottom(b));

export const sameRow = (a: Box, b: Box): boolean => -gapY(a, b) >= Math.min(a.height, b.height) / 2;

/** Whether `outer` is the larger box, and the centre of `inner` lies in it. */
export const encloses = (outer: Box, inner: Box): boolean =>
  area(outer) > area(inner) && contains(outer, pointIn(inner));

export const minBy = <T>(items: T[], measure: (item: T) => number): T | undefined =>
  items.reduce<T | undefined>((best, item) => (best && measure(best) <= measure(item) ? best : item), undefined);

/** The nearest item in the same row, to the left or to the right. */
export function nearestInRow<T extends HasBox>(from: Box, side: 'left' | 'right', items: T[]): T | undefined {
  const onSide = ({ box }: T) => (side === 'left' ? right(box) <= from.x + 2 : box.x >= right(from) - 2);
  return minBy(
    items.filter((item) => onSide(item) && sameRow(from, item.box)),
    ({ box }) => gapX(from, box),
  );
}

/** The nearest item in the same columns, over or under. */
export function nearestInColumn<T extends HasBox>(from: Box, side: 'over' | 'under', items: T[]): T | undefined {
  const onSide = ({ box }: T) => (side === 'over' ? bottom(box) <= from.y + 2 : box.y >= bottom(from) - 2);
  return minBy(
    items.filter((item) => onSide(item) && gapX(from, item.box) < 0),
    ({ box }) => gapY(from, box),
  );
}
