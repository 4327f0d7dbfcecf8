// The order of twins picks one only where nothing else can, and only while all around them reads the same.
import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { inputsOn, play } from '../fake/play.ts';
import { button, checkBox, field, label, line, panel, row, type Widget, widget } from '../fake/widgets.ts';

const BRIEF = { stepTimeoutMs: 4000 };

function showing(...widgets: Widget[]) {
  const desktop = new FakeDesktop();
  desktop.show('Main', widgets);
  return desktop;
}

const recordClick = (on: Widget, ...widgets: Widget[]) =>
  demonstrate(showing(...widgets), (person) => person.click(on));
const boxes = (count: number, ticked = -1) => Array.from({ length: count }, (_, i) => checkBox('Use', i === ticked));
const form = (twins: Widget[], { name = 'Count', value = '5' } = {}) =>
  panel(line(label('Sizes'), field(name, value)), ...twins.map((it) => line(it)));

async function recordSecondOfThree() {
  const twins = boxes(3);
  return recordClick(twins[1], form(twins));
}

test('the same one of identical twins is pressed, wherever their container is', async () => {
  const task = await recordSecondOfThree();
  expect(task.steps[1].description).toContain('(2 of 3)');
  const twins = boxes(3);
  const desktop = showing(button('New'), form(twins));
  expect((await play(desktop, task, BRIEF)).error).toBeNull();
  expect(desktop.received.map((it) => it.widget)).toEqual([twins[1]]);
});

test.each([
  ['there is one more', () => form(boxes(4))],
  ['one has gone', () => form(boxes(2))],
  ['one is left', () => form(boxes(1))],
  ['words in their container differ', () => form(boxes(3), { name: 'Price' })],
  ['a value in their container differs', () => form(boxes(3), { value: '6' })],
  ['another twin is ticked', () => form(boxes(3, 0))],
])('no twin is pressed when %s', async (_, changed) => {
  const desktop = showing(changed());
  expect((await play(desktop, await recordSecondOfThree(), BRIEF)).code).toBe('target_ambiguous');
  expect(inputsOn(desktop)).toEqual([]);
});

const photo = () => widget('image');
const textPane = () => widget('text', '', { text: '', is: { multiLine: true } });

test.each<[string, () => Widget, (twin: Widget, i: number) => Widget[]]>([
  ['words set them apart', () => button('Buy'), (twin, i) => [line(label(`Lamp ${i}`), twin)]],
  ['they lie in rows', () => button('Buy'), (twin) => [row(twin)]],
  ['they lie in a list', () => button('Buy'), (twin) => [widget('list item', '', { children: [twin] })]],
  ['each has a picture on its card', () => button('Buy'), (twin) => [line(photo(), twin)]],
  ['each follows a picture', () => button('Buy'), (twin) => [photo(), twin]],
  ['they are icons', () => button(''), (twin) => [twin]],
  ['they are panes of text', textPane, (twin) => [twin]],
  ['they hold passwords', () => widget('password text', '', { text: 'abc' }), (twin) => [twin]],
])('no order is recorded when %s', async (_, make, around) => {
  const twins = [make(), make()];
  const task = await recordClick(twins[1], panel(...twins.flatMap(around)));
  expect(task.steps[1].target.role).toBe(twins[1].role);
  expect(task.steps[1].target.order).toBeUndefined();
});

test('a spinner beside native twins does not rule out their order', async () => {
  const twins = [button('Buy'), button('Buy')];
  const task = await recordClick(twins[1], panel(...twins, widget('animation')));
  expect(task.steps[1].target.order).toMatchObject({ index: 1, count: 2 });
});

test('no order is recorded in a very large container', async () => {
  const twins = [button('Buy'), button('Buy')];
  const task = await recordClick(
    twins[1],
    panel(...twins, line(...Array.from({ length: 600 }, () => widget('filler')))),
  );
  expect(task.steps[1].target.order).toBeUndefined();
});

test("a password's letters are no part of the digest", async () => {
  const digestWith = async (text: string) => {
    const twins = boxes(2);
    const task = await recordClick(twins[1], panel(...twins, widget('password text', 'PIN', { text })));
    return task.steps[1].target.order.digest;
  };
  expect(await digestWith('1234')).toBe(await digestWith('5678'));
});

test('keys do not go to the other twin when that one takes the focus', async () => {
  const recorded = [field('Code'), field('Code')];
  const task = await demonstrate(showing(panel(...recorded)), async (person) => {
    await person.click(recorded[1]);
    await person.type('A7');
  });
  const twins = [field('Code'), field('Code')];
  const desktop = new FakeDesktop();
  const window = desktop.show('Main', [panel(...twins)]);
  twins[1].onPress = () => window.setFocus(twins[0]);
  // Without its recorded effect, the click passes and the typing has to notice.
  task.steps[1].effect = {};
  await play(desktop, task, BRIEF);
  expect(twins[0].text).toBe('');
});

test('keys on one of two nameless sliders become its value, and set that one again', async () => {
  function mixer() {
    const sliders = [widget('slider', '', { value: 50 }), widget('slider', '', { value: 50 })];
    const desktop = new FakeDesktop();
    const window = desktop.show('Mixer', [panel(...sliders.map((it) => line(it)))]);
    window.shortcuts.Right = () => Object.assign(window.focus, { value: window.focus.value + 5 });
    return { desktop, window, sliders };
  }
  const [first, second] = [mixer(), mixer()];
  const task = await demonstrate(first.desktop, async (person) => {
    first.window.setFocus(first.sliders[1]);
    await person.wait();
    await person.press('Right');
  });
  expect(task.steps.at(-1)).toMatchObject({ action: 'adjust', value: '55' });
  expect((await play(second.desktop, task.steps, BRIEF)).error).toBeNull();
  expect(second.sliders.map(({ value }) => value)).toEqual([50, 55]);
});

function namelessFields(texts: string[], focused: number) {
  const fields = texts.map((text) => field('', text));
  const desktop = new FakeDesktop();
  const window = desktop.show('Main', [panel(...fields.map((it) => line(it)))]);
  window.setFocus(fields[focused]);
  return { desktop, window, fields, texts: () => fields.map(({ text }) => text) };
}

test.each([
  ['all is as it was', ['', '', ''], 1, ['', 'hi', '']],
  ['there is one more', ['', '', '', ''], 0, ['', '', '', '']],
  ['they hold other values', ['keep', 'precious', 'x'], 1, ['keep', 'precious', 'x']],
])('keys for a twin that had the focus from the start, when %s', async (_, texts, focused, expected) => {
  const shown = namelessFields(['', '', ''], 0);
  const task = await demonstrate(shown.desktop, async (person) => {
    shown.window.setFocus(shown.fields[1]);
    await person.wait();
    await person.type('hi');
  });
  const now = namelessFields(texts, focused);
  const { status } = await play(now.desktop, task, BRIEF);
  expect([now.texts(), status]).toEqual([expected, expected.includes('hi') ? 'passed' : 'failed']);
});

test('the picture of a field does not pick a twin after their values have changed', async () => {
  const shown = namelessFields(['555', 'unset', '555'], 0);
  const task = await demonstrate(shown.desktop, (person) => person.click(shown.fields[1]));
  const { desktop } = namelessFields(['555', '777', 'unset'], 0);
  expect((await play(desktop, task, BRIEF)).code).toBe('target_ambiguous');
  expect(inputsOn(desktop)).toEqual([]);
});

test('the order of radio buttons holds whichever of them is chosen', async () => {
  const radios = (chosen: number) =>
    [0, 1, 2].map((i) => widget('radio button', 'Use', { is: { checked: i === chosen } }));
  // After a quick press, the app is asked only when the former choice has been cleared.
  const [recorded, again] = [radios(-1), radios(0)];
  const desktop = showing(form(again));
  expect((await play(desktop, await recordClick(recorded[1], form(recorded)), BRIEF)).error).toBeNull();
  expect(desktop.received.map((it) => it.widget)).toEqual([again[1]]);
});

test.each([
  ['toggle', 1],
  ['click', undefined],
])('of nameless toggle buttons whose action is "%s", the recorded order is %s', async (actionName, index) => {
  const twins = [0, 1].map(() => widget('toggle button', '', { actionName }));
  const desktop = showing(form(twins));
  desktop.open[0].quirks.actionOfSwitch = 'toggle';
  const { steps } = await demonstrate(desktop, (person) => person.click(twins[1]));
  expect(steps[1].target.order?.index).toBe(index);
});

test.each([
  ['follow one label', undefined, (a, b) => [label('Size'), a, b]],
  ['have a label each', 'target_ambiguous', (a, b) => [label('Size'), a, label('Size'), b]],
])('a value on another line has changed, and the twins %s: %s', async (_, code, lineOf) => {
  const gridWith = (value: string) => {
    const second = field('', '2');
    const lines = [line(label('Prefix'), field('', value)), line(...lineOf(field('', '1'), second))];
    const grid = panel(...lines);
    const desktop = showing(grid);
    grid.children = lines.flatMap((it) => it.children);
    for (const it of grid.children) it.parent = grid;
    return { desktop, second };
  };
  const { desktop, second } = gridWith('acme');
  const task = await demonstrate(desktop, (person) => person.click(second));
  expect(task.steps[1].description).toContain('(2 of 2)');
  expect((await play(gridWith('globex').desktop, task, BRIEF)).code).toBe(code);
});

test.each([
  [1, undefined],
  [0, 'no_effect'],
])('a pick that is to fill the second of two twins fills number %i: %s', async (index, code) => {
  const twins = [field('Size', 'S'), field('Size', 'S')];
  const option = button('Large', () => Object.assign(twins[index], { text: 'Large' }));
  const fills = {
    field: { role: 'entry', name: 'Size', order: { index: 1, count: 2, digest: '0'.repeat(64) } },
    value: 'Large',
  };
  const steps = [{ action: 'click', target: { role: 'push button', name: 'Large' }, effect: { fills } }];
  expect((await play(showing(...twins, option), steps, BRIEF)).code).toBe(code);
});
