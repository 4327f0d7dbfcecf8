import type { TaskDraft } from '@reprise/schema';
import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { click, inputsOn, play } from '../fake/play.ts';
import { showSheet } from '../fake/sheet.ts';
import { button, field, grid } from '../fake/widgets.ts';

/** A window whose one field has the focus. The app does `react` to the field after each burst of typing. */
function withField(text: string, react = (_) => {}) {
  const desktop = new FakeDesktop();
  const amount = field('Amount', text);
  const window = desktop.show('Main', [amount]);
  window.setFocus(amount);
  const type = window.type.bind(window);
  window.type = (typed) => [type(typed), react(amount)];
  return { desktop, amount };
}

const typeInto = (text: string, more = {}) => ({
  action: 'type',
  text,
  target: { role: 'entry', name: 'Amount' },
  ...more,
});

test.each([
  ['written by hand', {}],
  ['recorded in an empty field', { effect: { value: true, whole: true } }],
])('a step that was %s replaces a preset value', async (_, more) => {
  const { desktop, amount } = withField('1');
  expect([(await play(desktop, [typeInto('50', more)])).error, amount.text]).toEqual([null, '50']);
});

test('an empty value empties the field', async () => {
  const { desktop, amount } = withField('123');
  const run = await play(desktop, [typeInto('{{amount}}')], { params: { amount: '' } });
  expect([run.error, amount.text]).toEqual([null, '']);
});

test("a tab in a value is not typed into a page's text area, which it would leave", async () => {
  const desktop = new FakeDesktop();
  const note = field('Amount', '', { is: { singleLine: false, multiLine: true } });
  showPage(desktop, 'https://shop.example/', [note]).window.setFocus(note);
  const run = await play(desktop, [typeInto('{{note}}')], { params: { note: 'a\tb' } });
  expect([run.code, inputsOn(desktop)]).toEqual(['invalid_param', []]);
});

test('a number is not joined to one that is there, unless the demonstration did so', async () => {
  const { desktop, amount } = withField('1');
  expect([(await play(desktop, [{ action: 'type', text: '50' }])).code, inputsOn(desktop)]).toEqual([
    'wrong_field',
    [],
  ]);
  await play(desktop, [typeInto('50', { effect: { value: true, whole: false } })]);
  expect(amount.text).toBe('150');
});

test('a field that only contains the value fails the run', async () => {
  const { desktop } = withField('', (it) => Object.assign(it, { text: `1${it.text}` }));
  expect((await play(desktop, [typeInto('50')], { stepTimeoutMs: 2000 })).error.message).toContain('it holds "150"');
});

test('text that stood there before does not show that the keys arrived', async () => {
  const { desktop, amount } = withField('Lisbon');
  amount.maxLength = 6;
  expect((await play(desktop, [{ action: 'type', text: 'Lisbon' }], { stepTimeoutMs: 2000 })).code).toBe('no_effect');
});

test("the app's completion is removed", async () => {
  const { desktop, amount } = withField('', (it) => Object.assign(it, { text: 'Code', selection: [2, 4] }));
  expect([(await play(desktop, [typeInto('Co')])).error, amount.text]).toEqual([null, 'Co']);
});

test.each([
  ['Parental leave', undefined],
  ['Sick leave', 'no_effect'],
])('a click on "Parental leave" that fills in %s ends with the error %s', async (text, code) => {
  const desktop = new FakeDesktop();
  const kind = field('Kind');
  desktop.show('Main', [kind, button('Parental leave', () => Object.assign(kind, { text }))]);
  const fills = { field: { role: 'entry', name: 'Kind' }, value: 'Parental leave' };
  expect((await play(desktop, [click('Parental leave', { effect: { fills } })], { stepTimeoutMs: 2000 })).code).toBe(
    code,
  );
});

test.each([
  [['Alder', 'Cedar'], undefined],
  [['Alder', 'Birch', 'Cedar'], 'no_effect'],
])('a range from Alder to Cedar in %j ends with the error %s', async (names, code) => {
  const desktop = new FakeDesktop();
  const cells = grid(
    ['Name'],
    names.map((it) => [it]),
  );
  cells.children.at(-1).children[0].onPress = () => {
    for (const { children } of cells.children) children[0].is.selected = true;
  };
  desktop.show('Main', [cells]);
  const step = click(
    'Cedar',
    { modifiers: ['shift'], effect: { selection: ['Alder', 'Cedar'] } },
    { role: 'table cell' },
  );
  expect((await play(desktop, [step], { stepTimeoutMs: 2000 })).code).toBe(code);
});

const HEADERS = ['Article', 'Code', 'Stock'];
const [STAPLER, PINS] = [
  ['Stapler', 'S-1', '4'],
  ['Stapler pins', 'Code', '9'],
];

let sheetTask: TaskDraft;

/** Replays a task that gave the Stapler the code X-2. */
async function setCode(code: string, rows = [STAPLER, PINS], { correct = undefined, raw = false } = {}) {
  if (!sheetTask) {
    const desktop = new FakeDesktop();
    const { cells } = showSheet(desktop, [HEADERS, STAPLER, PINS]);
    const work = async (person) => {
      await person.click(cells[1][1]);
      await person.type('X-2');
      await person.press('Return');
    };
    sheetTask = await demonstrate(desktop, work, { code: 'X-2' });
  }
  const desktop = new FakeDesktop();
  const { texts } = showSheet(desktop, [HEADERS, ...rows], correct);
  const task = { ...sheetTask, params: { code: { ...sheetTask.params.code, raw } } };
  return { ...(await play(desktop, task, { params: { code }, stepTimeoutMs: 5000 })), rows: texts().slice(1, -1) };
}

test.each(['Co', '007', '1234567890123456789'])("a sheet's cell comes to hold %s as it was given", async (code) => {
  expect(await setCode(code)).toMatchObject({ error: null, rows: [STAPLER.with(1, code), PINS] });
});

test('a value is a formula only if its parameter is raw', async () => {
  expect((await setCode('=1+1', undefined, { raw: true })).rows[0][1]).toBe('2');
  expect((await setCode('=1+1')).rows[0][1]).not.toBe('2');
});

test('a cell that the sheet has changed fails the run', async () => {
  const { error } = await setCode('teh', undefined, { correct: () => 'the' });
  expect(error).toMatchObject({ code: 'no_effect', message: expect.stringContaining('made "the" of it') });
});

test('a value with a tab in it is not typed in a sheet', async () => {
  expect(await setCode('a\tb')).toMatchObject({ code: 'invalid_param', rows: [STAPLER, PINS] });
});

test("a sheet's cell follows its row, and no other row stands in for it", async () => {
  expect(await setCode('N', [PINS, STAPLER])).toMatchObject({ error: null, rows: [PINS, STAPLER.with(1, 'N')] });
  expect(await setCode('N', [PINS])).toMatchObject({ code: 'target_not_found', rows: [PINS] });
  expect(await setCode('N', [STAPLER, STAPLER])).toMatchObject({ code: 'target_ambiguous', rows: [STAPLER, STAPLER] });
});
