import { expect, test } from 'vitest';
import { Approach, beforeHover } from '../../src/record/before-hover.ts';
import { ScreenPicture } from '../../src/record/screen-picture.ts';

const box = { x: 0, y: 0, width: 40, height: 16 };

/** A picture with short strokes in the given columns. */
function drawing(columns: number[], { paper = 255, ink = 0 } = {}) {
  const data = Buffer.alloc(box.width * box.height * 4, paper);
  for (const x of columns)
    for (let y = 4; y < 12; y++) data.fill(ink, (y * box.width + x) * 4, (y * box.width + x + 1) * 4);
  return ScreenPicture.of({ box, data });
}

function pressAfter(events, earlier, pixels) {
  const approach = new Approach();
  for (const event of events) approach.heard(event, () => earlier);
  return beforeHover({ pixels, approach: approach.pictures }, box);
}

const [far, on] = [
  { x: 300, y: 300 },
  { x: 10, y: 8 },
];
const arrival = [
  { type: 'key', point: far },
  { type: 'motion', point: on },
];
const press = { type: 'button', down: true, point: on };
const plain = drawing([5, 10, 15]);
const highlighted = drawing([5, 10, 15], { paper: 90, ink: 255 });

test('a crop is taken from before the highlight', () => {
  expect(pressAfter([...arrival, press], plain, highlighted)).toBe(plain);
});

test.each([
  ['other words came meanwhile', arrival, drawing([7, 12, 30])],
  ['the icon shows only under the pointer', arrival, drawing([])],
  ['a key was pressed since', [...arrival, { type: 'key', point: on }], plain],
])('it is taken at the press when %s', (_, events, earlier) => {
  expect(pressAfter([...events, press], earlier, highlighted)).toBe(highlighted);
});
