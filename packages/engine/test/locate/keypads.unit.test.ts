// A key of a keypad is known by its number, and not by its picture or its place.
import { afterAll, expect, test } from 'vitest';
import { draw, frame, look, patch, record, vision, words } from '../vision/drawing.ts';

afterAll(() => vision.close());

const ROWS = [
  ['3', '1', '6', '2'],
  ['5', '7', '15', '13'],
  ['14', '10', '12', '9'],
];
const PITCH = 30;
const placeOf = (row: number, column: number) => ({ x: 200 + PITCH * column, y: 150 + PITCH * row });
const centred = (x: number, y: number, text: string, size: number, colour: string) =>
  `<text x="${x}" y="${y + Math.round(size / 3)}" text-anchor="middle" font-family="DejaVu Sans" font-size="${size}" fill="${colour}">${text}</text>`;
const keypad = (rows = ROWS, size = 13, colour = 'black') =>
  rows.flatMap((keys, row) =>
    keys.map((text, column) => centred(placeOf(row, column).x, placeOf(row, column).y, text, size, colour)),
  );
const isAt = (row: number, column: number) => ({
  kind: 'found',
  point: { x: expect.closeTo(placeOf(row, column).x, -1), y: expect.closeTo(placeOf(row, column).y, -1) },
});

test.each([
  ['7', 1, 1],
  ['13', 1, 3],
  ['10', 2, 1],
])('the key %s is found in a dark theme whose font runs the numbers together', async (name, row, column) => {
  const sought = await record(await draw(keypad()), placeOf(row, column));
  expect(sought.target).toMatchObject({ name, keypad: true });
  const dark = await draw(patch(0, 0, 560, 360, '#303030'), keypad(ROWS, 19, '#eee'));
  expect(await look(dark, sought)).toMatchObject(isAt(row, column));
});

test('a key is followed to another place, and a display that shows its digit does not stand in for it', async () => {
  const sought = await record(await draw(keypad()), placeOf(1, 1));
  const display = words(284, 110, '7');
  expect(await look(await draw(display, keypad(ROWS.toReversed().map((it) => it.toReversed()))), sought)).toMatchObject(
    isAt(1, 2),
  );
  const without = ROWS.map((keys) => keys.map((it) => (it === '7' ? '4' : it)));
  expect(await look(await draw(display, keypad(without)), sought)).toMatchObject({ kind: 'absent' });
});

test('a long number is not cut into keys', async () => {
  const sought = await record(await draw(keypad()), placeOf(1, 3));
  const number = centred(placeOf(2, 2).x + PITCH / 2, placeOf(2, 2).y, '1513', 13, 'black');
  const rows = [ROWS[0], ['5', '7', '4', '8'], ['14', '10']];
  expect(await look(await draw(keypad(rows), number), sought)).toMatchObject({ kind: 'absent' });
});

test('a digit that stands alone, or among letters, is no key', async () => {
  const letters = [
    ['A', 'B', 'E'],
    ['F', '7', 'H'],
  ];
  for (const parts of [keypad([[], ['', '7']]), keypad(letters)])
    expect((await record(await draw(parts), placeOf(1, 1))).target.keypad).toBeUndefined();
});

test('a number in a framed row that has a name keeps that name', async () => {
  const table = await draw(frame(40, 167, 300, 26), words(50, 155, 'Alder'), words(50, 185, 'Harbor'), keypad());
  const { target } = await record(table, placeOf(1, 1));
  expect([target.keypad, target.near]).toEqual([undefined, 'Harbor']);
});

test('a display that shows two digits does not stand in for their key', async () => {
  const sought = await record(await draw(keypad()), placeOf(1, 3));
  const without = ROWS.map((keys) => keys.map((it) => (it === '13' ? '4' : it)));
  expect(await look(await draw(words(330, 60, '13'), keypad(without)), sought)).toMatchObject({ kind: 'absent' });
});
