// Small tools for reading marks off a picture.

import type { Pixels } from '../pixels.ts';

/** Green stands in for brightness. `x` and `y` count from the picture's own corner. */
export const greenAt = ({ box, data }: Pixels, x: number, y: number): number => data[(y * box.width + x) * 4 + 1] ?? 0;

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** The stretches of `true`, each as its first index and its length. */
export const stretches = (flags: boolean[]): [start: number, length: number][] =>
  [...flags.map(Number).join('').matchAll(/1+/g)].map((it) => [it.index, it[0].length]);
