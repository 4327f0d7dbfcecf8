import type { Pixels } from '../pixels.ts';
import { greenAt } from './ink.ts';

const MIN_CONTRAST = 24;

/** How many places in a picture are neither flat nor on a straight upright or level edge. */
export function countCorners(pixels: Pixels): number {
  const { width, height } = pixels.box;
  const green = (x: number, y: number) => greenAt(pixels, x, y);
  let count = 0;
  for (let y = 1; y < height; y++) {
    for (let x = 1; x < width; x++) {
      if (Math.abs(green(x, y) - green(x - 1, y) - green(x, y - 1) + green(x - 1, y - 1)) >= MIN_CONTRAST) count++;
    }
  }
  return count;
}
