// How boxes lie to each other, in the terms of a page layout.
import type { Box } from '@reprise/schema';
import { area, contains, pointIn } from '../geometry.ts';

export interface Placed {
  box: Box;
}

export const right = (box: Box): number => box.x + box.width;
export const bottom = (box: Box): number => box.y + box.height;

/** The room between two boxes from left to right; negative where they share columns. */
export const gapX = (a: Box, b: Box): number => Math.max(a.x, b.x) - Math.min(right(a), right(b));
export const gapY = (a: Box, b: Box): number => Math.max(a.y, b.y) - Math.min(bottom(a), bottom(b));

export const sameRow = (a: Box, b: Box): boolean => -gapY(a, b) >= Math.min(a.height, b.height) / 2;

export const encloses = (outer: Box, inner: Box): boolean =>
  area(outer) > area(inner) && contains(outer, pointIn(inner));

export const least = <T>(items: T[], measure: (item: T) => number): T | undefined =>
  items.reduce<T | undefined>((best, item) => (best && measure(best) <= measure(item) ? best : item), undefined);

/** The nearest item on the same row, to one side. */
export function beside<T extends Placed>(from: Box, side: 'left' | 'right', items: T[]): T | undefined {
  const onSide = ({ box }: T) => (side === 'left' ? right(box) <= from.x + 2 : box.x >= right(from) - 2);
  return least(
    items.filter((item) => onSide(item) && sameRow(from, item.box)),
    ({ box }) => gapX(from, box),
  );
}

/** The nearest item in the same columns, over or under. */
export function stacked<T extends Placed>(from: Box, side: 'over' | 'under', items: T[]): T | undefined {
  const onSide = ({ box }: T) => (side === 'over' ? bottom(box) <= from.y + 2 : box.y >= bottom(from) - 2);
  return least(
    items.filter((item) => onSide(item) && gapX(from, item.box) < 0),
    ({ box }) => gapY(from, box),
  );
}
