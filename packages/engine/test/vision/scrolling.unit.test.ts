import { expect, test } from 'vitest';
import { movementBetween } from '../../src/vision/scrolling.ts';
import { draw, frame, words } from './drawing.ts';

const NAMES = ['Alder', 'Birch', 'Cedar', 'Elm', 'Hazel', 'Larch', 'Maple', 'Oak', 'Pine', 'Rowan', 'Willow', 'Yew'];
const list = (first: number) => draw(NAMES.slice(first, first + 8).map((name, i) => words(20, 40 + 20 * i, name)));
const strip = (first: number) => draw(NAMES.slice(first, first + 6).map((name, i) => words(20 + 70 * i, 40, name)));

test('a scroll is measured, down and sideways', async () => {
  expect(movementBetween(await list(0), await list(3), false)).toMatchObject({ kind: 'scroll', pixels: 60 });
  expect(movementBetween(await strip(2), await strip(1), true)).toMatchObject({ kind: 'scroll', pixels: 70 });
});

test('a value that the wheel turned is no scroll, and neither is the end of a list', async () => {
  const spinButton = (value: string) => draw(words(20, 40, value));
  expect(movementBetween(await spinButton('17'), await spinButton('18'), false)).toEqual({ kind: 'other change' });
  expect(movementBetween(await list(0), await list(0), false)).toEqual({ kind: 'none' });
});

test("a slider's handle that moved is no scroll", async () => {
  const slider = (y: number) => draw(frame(100, y, 16, 30), words(70, y + 20, '17'));
  expect(movementBetween(await slider(40), await slider(43), false)).toEqual({ kind: 'other change' });
});
