import { expect, test } from 'vitest';
import { showsValue } from '../../src/text/values.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { inputsOn, play } from '../fake/play.ts';
import { button, widget } from '../fake/widgets.ts';

function volume({ from = 50, stride = 5, most = 100 } = {}) {
  const desktop = new FakeDesktop();
  const slider = widget('slider', 'Volume', { value: from });
  const window = desktop.show('Mixer', [slider, button('Done')]);
  const move = (by: number) => () => {
    slider.value = Math.min(most, Math.max(0, slider.value + by));
  };
  Object.assign(window.shortcuts, { Right: move(stride), Left: move(-stride) });
  const set = (value: string) =>
    play(desktop, [{ action: 'adjust', target: { role: 'slider', name: 'Volume' }, value }]);
  return { desktop, window, slider, set };
}

test.each([
  ['up by whole steps', {}, '65'],
  ['down by whole steps', {}, '0'],
  ['to a value between two steps', {}, '62.5'],
  ['from its end, if it runs the other way', { from: 0, stride: -5 }, '20'],
])('a slider is moved %s', async (_, settings, value) => {
  const { slider, set } = volume(settings);
  expect((await set(value)).error).toBeNull();
  expect(slider.value).toBe(Number(value));
});

test('a slider that has the value gets no input', async () => {
  const { desktop, set } = volume();
  expect((await set('50')).error).toBeNull();
  expect(inputsOn(desktop)).toEqual([]);
});

test('a value beyond the end fails the run, which says what the slider shows', async () => {
  const { code, error } = await volume().set('120');
  expect(code).toBe('no_effect');
  expect(error.message).toContain('it shows "100"');
});

test('words are refused for a slider before any input', async () => {
  const { desktop, set } = volume();
  expect((await set('loud')).code).toBe('invalid_param');
  expect(inputsOn(desktop)).toEqual([]);
});

test('no key is pressed while another control keeps the focus', async () => {
  const { desktop, window, set } = volume();
  window.setFocus(window.root.children[1]);
  window.setFocus = () => {};
  expect((await set('65')).code).toBe('wrong_field');
  expect(inputsOn(desktop)).toEqual(['click Volume']);
});

test.each(['120', '-1', ' '])('%j is refused before any input where the slider tells its range', async (value) => {
  const { desktop, slider, set } = volume();
  slider.range = { least: 0, most: 100 };
  expect((await set(value)).code).toBe('invalid_param');
  expect(inputsOn(desktop)).toEqual([]);
});

test.each([
  ['04', '4', true],
  ['1.500', '1.5', true],
  ['12 pt', '12', true],
  ['2027-04-08', '2027-4-8', true],
  ['12 pt', '12 cm', false],
  ['-3', '3', false],
  ['1.250', '1250', false],
  ['1/12/2027', '11/2/2027', false],
  ['', '0', false],
])('whether %j shows the value %j: %s', (shown, value, same) => {
  expect(showsValue(shown, value)).toBe(same);
});
