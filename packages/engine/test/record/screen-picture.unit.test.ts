import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contains } from '../../src/geometry.ts';
import { ScreenPicture } from '../../src/record/screen-picture.ts';
import { crop } from '../../src/vision/images.ts';

const SCREEN = { x: 0, y: 0, width: 20, height: 70 };
const noise = (box) => ({ box, data: randomBytes(4 * box.width * box.height) });
const [place, size] = [fc.integer({ min: -5, max: 75 }), fc.integer({ min: 1, max: 40 })];
const boxes = fc.record({ x: fc.integer({ min: -5, max: 25 }), y: place, width: size, height: size });

test('a painted picture shows the patch over the screen, and the earlier picture stays as it was', () => {
  fc.assert(
    fc.property(boxes, boxes, (painted, wanted) => {
      const [screen, patch] = [noise(SCREEN), noise(painted)];
      const expected = { box: SCREEN, data: Buffer.from(screen.data) };
      for (let i = 0; i < SCREEN.width * SCREEN.height; i++) {
        const point = { x: i % SCREEN.width, y: Math.floor(i / SCREEN.width) };
        if (contains(painted, point)) crop(patch, { ...point, width: 1, height: 1 }).data.copy(expected.data, 4 * i);
      }
      const before = ScreenPicture.of(screen, 16);
      expect(before.with(patch).crop(wanted)).toEqual(crop(expected, wanted));
      expect(before.crop(SCREEN).data.equals(screen.data)).toBe(true);
    }),
  );
});

test('only the bands in which a patch differs are new', () => {
  const screen = noise(SCREEN);
  const before = ScreenPicture.of(screen, 16);
  expect(before.with(screen)).toBe(before);
  screen.data[4 * SCREEN.width * 20] ^= 1;
  const changed = before.with(screen).changedSince(before);
  expect(changed.map(({ box }) => box)).toEqual([{ ...SCREEN, y: 16, height: 16 }]);
});
