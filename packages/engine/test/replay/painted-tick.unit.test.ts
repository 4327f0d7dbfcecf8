// Tick boxes that only the pixels tell of.
import { expect, test } from 'vitest';
import { Progress } from '../../src/progress.ts';
import { leaveIfSet } from '../../src/replay/already-set.ts';
import { crop, toPng } from '../../src/vision/images.ts';
import { draw, frame, patch, words } from '../vision/drawing.ts';

const TICK = '<path d="M28 32 l3 3 l5 -7" stroke="black" stroke-width="2" fill="none"/>';
const boxWith = (mark: string) => draw(frame(25, 25, 14, 14), mark, words(45, 37, 'Rush'));

/** Whether a click that was recorded on an empty box is left out, now that the box shows this mark. */
async function isLeft(mark: string, more = {}, next?) {
  const image = await toPng(crop(await boxWith(''), { x: 20, y: 20, width: 100, height: 24 }));
  const screen = { capture: async (box) => crop(await boxWith(mark), box) };
  const run = { job: { images: { image } }, watch: { quiet: async () => {} }, desktop: { display: { screen } } };
  const step = { action: 'click', target: { role: 'check box', name: 'Rush', image: 'image' }, effect: {}, ...more };
  return leaveIfSet(new Progress(5000), run, { found: { box: { x: 24, y: 24, width: 92, height: 16 } } }, step, next);
}

test('only a left click on a ticked box is left out', async () => {
  expect([await isLeft(TICK), await isLeft(''), await isLeft(TICK, { button: 'right' })]).toEqual([true, false, false]);
});

test.each([
  ['a dash', patch(28, 31, 8, 2, 'black')],
  ['a fill of colour', patch(26, 26, 12, 12, '#3584e4')],
])('a box with %s stops the run', async (_, mark) => {
  await expect(isLeft(mark)).rejects.toThrow(/cannot be told whether/);
});

test('the run stops if Tab is to go on from a box that was left alone', async () => {
  await expect(isLeft(TICK, {}, { action: 'key', keys: 'Tab' })).rejects.toThrow(/^Tab is meant to go on from/);
});
