import { expect, test } from 'vitest';
import { contains } from '../../src/geometry.ts';
import { captionedIconAt } from '../../src/vision/captions.ts';

const SCREEN = { x: 0, y: 0, width: 120, height: 120 };
const patch = { x: 45, y: 30, width: 30, height: 30 };
const digit = { box: { x: 56, y: 40, width: 8, height: 10 } };
const below = { box: { x: 53, y: 70, width: 14, height: 10 } };

function paint(ink) {
  const data = Buffer.alloc(SCREEN.width * SCREEN.height * 4);
  for (let i = 0; i < data.length; i += 4) {
    const point = { x: (i / 4) % SCREEN.width, y: Math.floor(i / 4 / SCREEN.width) };
    data.fill(ink.some(({ box }) => contains(box, point)) ? 0 : contains(patch, point) ? 236 : 217, i, i + 4);
  }
  return { box: SCREEN, data };
}

test.each([
  ['an icon', [below], below],
  ['a highlighted key with a digit of its own', [digit, below], undefined],
])('whether the words beneath %s are its caption', (_, lines, caption) => {
  expect(captionedIconAt(paint(lines), lines, { x: 60, y: 45 })?.line).toBe(caption);
});
