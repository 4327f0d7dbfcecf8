import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { inputsOn, play } from '../fake/play.ts';
import { checkBox, widget } from '../fake/widgets.ts';

/** The steps on a tick box that are learned from a press on the bare container beside it. */
async function pressBeside({ isLabel, hadFocus = false, keepsFocus = false, nameFrom = 'related-element' }) {
  const box = widget('check box', 'Gift wrap', { attributes: { 'name-from': nameFrom } });
  const spot = widget('section');
  const desktop = new FakeDesktop();
  const { window, page } = showPage(desktop, 'http://shop.test/', [box, spot, checkBox('Rush')]);
  window.quirks.leavesOutLabels = true;
  spot.onPress = () => {
    box.is.checked = isLabel;
    if (!keepsFocus) window.setFocus(isLabel ? box : page);
  };
  if (hadFocus) window.setFocus(box);
  const { steps } = await demonstrate(desktop, async (person) => {
    await person.click(spot);
    await person.click(page.children[2]);
  });
  return steps.filter(({ target }) => target?.name === 'Gift wrap');
}

test.each([false, true])('a press on an unseen label ticks its box (it had the focus: %s)', async (hadFocus) => {
  expect(await pressBeside({ isLabel: true, hadFocus })).toMatchObject([{ effect: { state: { checked: true } } }]);
});

test.each([false, true])('a press on the blank beside a box does not (it had the focus: %s)', async (hadFocus) => {
  expect(await pressBeside({ isLabel: false, hadFocus })).toEqual([]);
});

test('nor does a press that leaves the focus on the box', async () => {
  expect(await pressBeside({ isLabel: false, hadFocus: true, keepsFocus: true })).toEqual([]);
});

test('a box with no label is not what was pressed, although a script gives it the focus', async () => {
  expect(await pressBeside({ isLabel: true, nameFrom: 'attribute' })).toEqual([]);
});

test.each([
  ['check box', 0],
  ['list item', 1],
])('a press in the blank after some words reaches a %s of that name %i times', async (role, presses) => {
  const desktop = new FakeDesktop();
  const { info } = desktop.show('Main', [widget(role, 'Rush')]);
  const target = { name: 'Rush', beside: true, box: { x: 0, y: 0, width: 200, height: 24 } };
  const window = { class: info.class, title: info.title };
  await play(desktop, [{ action: 'click', id: 'a', description: 'Click', window, target }], { stepTimeoutMs: 2000 });
  expect(inputsOn(desktop)).toHaveLength(presses);
});

test('a field that was known by its pixels is not the input that a page has shrunk to nothing', async () => {
  const [desktop, input] = [new FakeDesktop(), widget('entry', 'Topics', { text: '' })];
  const { info } = desktop.show('Main', [input]);
  input.box = { ...input.box, width: 1, height: 1 };
  const target = { role: 'entry', name: 'Topics', box: { x: 0, y: 0, width: 200, height: 24 } };
  const window = { class: info.class, title: info.title };
  const step = { action: 'click', id: 'a', description: 'Click', window, target };
  expect((await play(desktop, [step], { stepTimeoutMs: 2000 })).status).toBe('failed');
  expect(inputsOn(desktop)).toEqual([]);
});

test('a radio button that lies in one place with the others is not what its label is pressed by', async () => {
  const radios = ['Day', 'Week'].map((it) =>
    widget('radio button', it, { attributes: { 'name-from': 'related-element' } }),
  );
  const [spot, rush, desktop] = [widget('section'), checkBox('Rush'), new FakeDesktop()];
  const { window } = showPage(desktop, 'http://shop.test/', [...radios, spot, rush]);
  window.quirks.leavesOutLabels = true;
  spot.onPress = () => window.setFocus(radios[1]);
  const namesPressed = async () =>
    (await demonstrate(desktop, (person) => person.click(spot).then(() => person.click(rush)))).steps.map(
      ({ target }) => target?.name,
    );
  expect(await namesPressed()).toContain('Week');
  Object.defineProperty(radios[1], 'box', { get: () => radios[0].box, set() {} });
  expect(await namesPressed()).not.toContain('Week');
});
