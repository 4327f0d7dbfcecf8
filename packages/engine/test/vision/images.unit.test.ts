import { describe, expect, test } from 'vitest';
import { changedBox } from '../../src/vision/diff.ts';
import { crop, decode, toJpeg, toPng } from '../../src/vision/images.ts';

const screen = { x: 100, y: 50, width: 300, height: 200 };
const box = (x, y, width, height) => ({ x, y, width, height });

function painted(...boxes) {
  const data = Buffer.alloc(screen.width * screen.height * 4);
  for (const { x, y, width, height } of boxes) {
    for (let row = y; row < y + height; row++) {
      const start = ((row - screen.y) * screen.width + x - screen.x) * 4;
      data.fill(Buffer.from([10, 120, 250, 0]), start, start + width * 4);
    }
  }
  return { box: screen, data };
}

describe('images', () => {
  test('a crop is cut to the pixels there are, and survives PNG', async () => {
    const part = crop(painted(box(100, 50, 5, 5)), box(90, 40, 20.5, 20));
    expect(part.box).toEqual(box(100, 50, 11, 10));
    expect(await decode(await toPng(part), part.box)).toEqual(part);
  });

  test('a JPEG is scaled down but never up', async () => {
    expect((await decode(await toJpeg(painted(), { longEdge: 150 }))).box).toEqual(box(0, 0, 150, 100));
    expect((await decode(await toJpeg(painted(), { longEdge: 900 }))).box.width).toBe(300);
  });
});

describe('changed', () => {
  test.each([
    ['bar', box(150, 80, 1, 15)],
    ['double-scale bar', box(150, 80, 4, 36)],
    ['block', box(150, 80, 10, 19)],
    ['underline', box(150, 80, 9, 2)],
  ])('a %s caret is no change', (_, caret) => expect(changedBox(painted(), painted(caret))).toBeUndefined());

  test('a ticked box is a change, and the caret stays out of its bounds', () => {
    const tick = box(200, 100, 9, 9);
    expect(changedBox(painted(), painted(tick, box(110, 100, 1, 15)))).toEqual(tick);
  });

  test('ignored boxes do not count', () => {
    const [clock, button] = [box(350, 50, 40, 20), box(120, 200, 60, 20)];
    expect(changedBox(painted(), painted(clock), [clock])).toBeUndefined();
    expect(changedBox(painted(), painted(clock, button), [clock])).toEqual(button);
  });
});
