import { expect, test } from 'vitest';
import { systemClock } from '../../src/clock.ts';
import { Gestures } from '../../src/record/gestures.ts';

function gesturesOf(...events) {
  const all = [];
  const gestures = new Gestures(systemClock, { began() {}, continued() {}, finished: (it) => all.push(it) });
  for (const event of events.flat()) gestures.feed({ point: { x: 0, y: 0 }, modifiers: [], ...event });
  gestures.flush();
  return all;
}
const text = (time, letter) => ({ type: 'text', time, text: letter });
const click = (time, x = 0, endX = x) => [
  { type: 'button', button: 'left', down: true, time, point: { x, y: 0 } },
  { type: 'button', button: 'left', down: false, time: time + 20, point: { x: endX, y: 0 } },
];

test('a burst ends after 300 ms of silence, or at a hotkey', () => {
  const all = gesturesOf(
    text(0, 'a'),
    text(300, 'b'),
    text(601, 'c'),
    { type: 'key', time: 610, keys: 'ctrl+s' },
    text(620, 'd'),
  );
  expect(all.map((it) => it.text ?? it.keys)).toEqual(['ab', 'c', 'ctrl+s', 'd']);
});

test('presses close in time and place are one click, up to three', () => {
  const all = gesturesOf(click(0), click(100), click(200), click(300), click(900), click(1000, 50));
  expect(all.map((it) => it.count)).toEqual([3, 1, 1, 1]);
});

test('a press that is let go elsewhere is a drag, and a tremble is not', () => {
  expect(gesturesOf(click(0, 0, 3), click(900, 0, 40))).toMatchObject([
    { type: 'click' },
    { type: 'drag', to: { x: 40 } },
  ]);
});
