import type { Box, Point } from '@reprise/schema';

export const contains = (box: Box, { x, y }: Point): boolean =>
  x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;

export const area = (box: Box): number => box.width * box.height;

/** The pixel at the given fractions of a box. */
export const pointIn = (box: Box, { x, y }: Point = { x: 0.5, y: 0.5 }): Point => ({
  x: Math.floor(box.x + Math.min(x * box.width, box.width - 1)),
  y: Math.floor(box.y + Math.min(y * box.height, box.height - 1)),
});

export const shift = <T extends Point>(it: T, by: Point): T => ({ ...it, x: it.x + by.x, y: it.y + by.y });

export const relativeTo = <T extends Point>(it: T, origin: Point): T => shift(it, { x: -origin.x, y: -origin.y });

export const grow = (box: Box, by: number): Box => ({
  x: box.x - by,
  y: box.y - by,
  width: box.width + 2 * by,
  height: box.height + 2 * by,
});

export function intersect(a: Box, b: Box): Box | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function union(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

export const sameBox = (a: Box, b: Box): boolean =>
  a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The four strips along a box's edges in which a focus ring is drawn. */
export function ringOf(box: Box, reach = 6): Box[] {
  const outer = grow(box, reach);
  const thickness = 2 * reach;
  return [
    { ...outer, height: thickness },
    { ...outer, width: thickness },
    { ...outer, y: outer.y + outer.height - thickness, height: thickness },
    { ...outer, x: outer.x + outer.width - thickness, width: thickness },
  ];
}

/** From 0 for boxes that do not meet to 1 for the same box. */
export const overlap = (a: Box, b: Box): number => {
  const shared = intersect(a, b);
  return shared ? area(shared) / area(union(a, b)) : 0;
};

export const isCaretSized = ({ width, height }: Box): boolean => width <= 16 && height <= 48;
