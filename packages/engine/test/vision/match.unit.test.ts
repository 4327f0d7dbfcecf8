import { expect, test } from 'vitest';
import { findMatches } from '../../src/vision/match.ts';

/** A white square with a black square of half its size in the middle. */
function icon(size: number) {
  const data = Buffer.alloc(size * size * 4, 255);
  for (let y = size / 4; y < (3 * size) / 4; y++)
    data.fill(0, 4 * (y * size + size / 4), 4 * (y * size + (3 * size) / 4));
  return { box: { x: 0, y: 0, width: size, height: size }, data };
}

test('an icon is found at half its size, unless that leaves a mere blob', async () => {
  expect(await findMatches(icon(16), icon(32), 0.5, 0.8)).toHaveLength(1);
  expect(await findMatches(icon(8), icon(16), 0.5, 0.8)).toEqual([]);
});
