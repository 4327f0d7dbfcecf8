import { expect, test } from 'vitest';
import { Progress } from '../../src/progress.ts';
import { pixelEffect } from '../../src/record/effect.ts';
import { ScreenPicture } from '../../src/record/screen-picture.ts';
import { strayPlacesOf } from '../../src/record/stray-pixels.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { fakeTree } from '../fake/tree.ts';
import { button, widget } from '../fake/widgets.ts';
import { draw, patch, WINDOW, words } from '../vision/drawing.ts';

const ROW = { x: 20, y: 100, width: 300, height: 30 };
const row = (colour: string, text = 'Fjord suite') => [patch(20, 100, 300, 30, colour), words(30, 120, text)];

async function showsEffect(
  later: string[],
  { unsettled = [], windows = [], focus = undefined, snapshot = undefined, earlier = row('white') } = {},
) {
  const stray = await strayPlacesOf({
    before: { unsettled, windows },
    after: { windows: [] },
    window: WINDOW,
    pressed: { x: 400, y: 20, width: 80, height: 30 },
    focus,
    snapshot,
  });
  return (
    pixelEffect(ScreenPicture.of(await draw(earlier)), ScreenPicture.of(await draw(later)), { box: WINDOW }, [], stray)
      .screen === true
  );
}

test('a highlight is an effect only in a place that was still at the press', async () => {
  expect(await showsEffect(row('#cde'))).toBe(true);
  expect(await showsEffect(row('#cde'), { unsettled: [ROW] })).toBe(false);
});

test('new words are an effect even where a highlight was fading', async () => {
  expect(await showsEffect(row('#cde', 'Now being cleaned'), { unsettled: [ROW] })).toBe(true);
});

test('the highlight that the earlier focus loses is no effect', async () => {
  expect(await showsEffect(row('#cde'), { focus: { box: ROW, target: { role: 'menu item' } } })).toBe(false);
});

test('nor is its ring, where it lies in a row whose highlight was fading', async () => {
  const ringed = [...row('white', 'a'), patch(196, 104, 22, 18, 'blue'), patch(199, 107, 16, 12, 'white')];
  const focus = { box: { x: 199, y: 107, width: 16, height: 12 }, target: { role: 'check box' } };
  expect(await showsEffect(row('#cde', 'a'), { earlier: ringed, unsettled: [ROW], focus })).toBe(false);
  expect(await showsEffect(row('#cde', 'a'), { earlier: ringed, unsettled: [ROW] })).toBe(true);
});

test('a change that is too faint to see is no effect', async () => {
  expect(await showsEffect([...row('white'), patch(250, 110, 12, 12, '#fdfdfd')])).toBe(false);
  expect(await showsEffect([...row('white'), patch(250, 110, 12, 12, '#f5f7fa')])).toBe(true);
});

test('a tooltip that the press hides is no effect', async () => {
  expect(await showsEffect([])).toBe(true);
  expect(await showsEffect([], { windows: [{ kind: 'tooltip', visible: true, box: ROW }] })).toBe(false);
});

test('a few specks far apart are no effect', async () => {
  expect(await showsEffect([...row('white'), patch(50, 200, 2, 2), patch(50, 300, 3, 2), patch(400, 300, 2, 3)])).toBe(
    false,
  );
});

test.each([
  [true, false],
  [false, true],
])(
  'a highlight that another button loses, when the pressed one has become the default (%s)',
  async (isDefault, counts) => {
    const [pressed, other] = [widget('push button', 'Add', { is: { isDefault } }), button('OK')];
    const window = new FakeDesktop().show('Main', [pressed, other]);
    window.quirks.pressMovesDefaultButton = true;
    other.box = ROW;
    const tree = fakeTree(new Progress(5000), window);
    const snapshot = { tree, element: tree.byId(pressed.id), target: { role: 'push button' } };
    expect(await showsEffect(row('#cde'), { snapshot })).toBe(counts);
  },
);

test('the highlight of the row that holds the pressed button is no effect, but new words there are', async () => {
  const pressed = button('Clean');
  const window = new FakeDesktop().show('Main', [widget('table row', '', { children: [pressed] })]);
  pressed.parent.box = ROW;
  const tree = fakeTree(new Progress(5000), window);
  const snapshot = { tree, element: tree.byId(pressed.id), target: { role: 'push button' } };
  expect(await showsEffect(row('#cde'), { snapshot })).toBe(false);
  expect(await showsEffect(row('#cde', 'Now being cleaned'), { snapshot })).toBe(true);
});
