// Pictures choose among the nameless twins that a tree has found.
import { expect, test } from 'vitest';
import { Progress } from '../../src/progress.ts';
import { crop, toPng } from '../../src/vision/images.ts';
import { isPlainPatch, patchColourOf } from '../../src/vision/patch-colour.ts';
import { draw, LOCATORS, patch, WINDOW } from '../vision/drawing.ts';

const boxOf = (i: number) => ({ x: 20 + 40 * i, y: 20, width: 34, height: 34 });
const filled = (i: number, colour: string) => patch(boxOf(i).x, 20, 34, 34, colour);

function lookAmong(pixels, count: number, sought) {
  const desktop = { display: { screen: { capture: async (box) => crop(pixels, box) } } };
  const twinBoxes = Array.from({ length: count }, (_, i) => boxOf(i));
  const search = { desktop, window: { box: WINDOW }, popups: [], confidence: 0.85, twinBoxes, ...sought };
  return LOCATORS.image.locate(new Progress(60_000), search);
}

test.each([
  ['its colour has moved', ['#c58764', '#c58284', '#c58364'], { kind: 'found', box: boxOf(1) }],
  ['only a near shade is left', ['#c58764', '#c58285', '#c58364'], { kind: 'unready' }],
  ['two have its colour', ['#c58284', '#c58284', '#c58764', '#c58364'], { kind: 'ambiguous' }],
  ['it is the one highlight among greys', ['#999999', '#c58284'], { kind: 'ambiguous' }],
  ['it is one of two buttons that show chosen colours', ['#3366cc', '#c58284'], { kind: 'ambiguous' }],
])('a patch of a palette, when %s', async (_, colours, expected) => {
  const pixels = await draw(colours.map((it, i) => filled(i, it)));
  expect(await lookAmong(pixels, colours.length, { target: { colour: '#c58284' } })).toMatchObject(expected);
});

test('neither a grey nor an icon on a coloured button is a patch of a palette', async () => {
  const pixels = await draw(filled(0, '#d8d4cf'), filled(1, '#3584e4'), patch(72, 30, 8, 8));
  expect([patchColourOf(crop(pixels, boxOf(0))), isPlainPatch(crop(pixels, boxOf(1)))]).toEqual([undefined, false]);
});

const SHAPES = {
  minus: [[4, 8, 10, 2]],
  plus: [
    [4, 8, 10, 2],
    [8, 4, 2, 10],
  ],
  empty: [],
};

/** Each icon has a black frame in every theme, so the dark picture is not the negative of the light one. */
const toolbar = (names: string[], ground: string, ink: string) =>
  draw(
    names.flatMap((name, i) => {
      const { x, y } = boxOf(i);
      const strokes = SHAPES[name].map(([left, top, ...size]) => patch(x + 8 + left, y + 8 + top, ...size, ink));
      return [filled(i, ground), patch(x + 8, y + 8, 18, 18, 'black'), patch(x + 9, y + 9, 16, 16, ground), ...strokes];
    }),
  );

test.each([
  ['plus', ['minus', 'empty', 'plus'], { kind: 'found', box: boxOf(2) }],
  ['plus', ['minus', 'empty'], { kind: 'blind' }],
  ['minus', ['plus', 'empty'], { kind: 'blind' }],
  ['plus', ['plus', 'plus'], { kind: 'ambiguous' }],
])('the %s icon of a light theme, among %j in a dark one', async (recorded, shown, expected) => {
  const image = await toPng(crop(await toolbar([recorded], '#dcdcdc', '#555555'), boxOf(0)));
  const pixels = await toolbar(shown, '#383838', '#eeeeee');
  expect(await lookAmong(pixels, shown.length, { target: { box: boxOf(0) }, image })).toMatchObject(expected);
});
