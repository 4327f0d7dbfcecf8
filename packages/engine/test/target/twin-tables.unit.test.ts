import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { inputsOn, play } from '../fake/play.ts';
import { field, grid, label, widget } from '../fake/widgets.ts';
import { draw, look, words } from '../vision/drawing.ts';

const BRIEF = { stepTimeoutMs: 4000 };
const [LAMP, DESK] = [
  ['Lamp', 'Oslo'],
  ['Desk', 'Bern'],
];

/** A window with a titled table for each entry. `cell` gives one of the first row. */
function tables(rowsByTitle: Record<string, string[][]>) {
  const desktop = new FakeDesktop();
  const groups = Object.entries(rowsByTitle).map(([title, rows]) =>
    widget('panel', title, { children: [grid(['Item', 'Store'], rows)] }),
  );
  const window = desktop.show('Main', groups);
  const cell = (title: string, column: number) =>
    groups.find(({ name }) => name === title).children[0].children[0].children[column];
  return { desktop, window, cell };
}

test.each([0, 1])('a cell of column %i is sought only in the table that has the recorded title', async (column) => {
  const recorded = tables({ Available: [LAMP, DESK], Chosen: [LAMP, DESK] });
  const task = await demonstrate(recorded.desktop, (person) => person.click(recorded.cell('Chosen', column)));
  expect(task.steps[1].description).toMatch(/ in the "Chosen" table$/);

  const swapped = tables({ Chosen: [LAMP, DESK], Available: [LAMP, DESK] });
  expect((await play(swapped.desktop, task, BRIEF)).error).toBeNull();
  expect(swapped.desktop.received.map((it) => it.widget)).toEqual([swapped.cell('Chosen', column)]);

  const { desktop } = tables({ Available: [LAMP], Chosen: [DESK] });
  expect((await play(desktop, task, BRIEF)).code).toBe('target_not_found');
  expect(inputsOn(desktop)).toEqual([]);
});

test('the title of a lone table is not kept', async () => {
  const { desktop, cell } = tables({ Chosen: [LAMP, DESK] });
  const { steps } = await demonstrate(desktop, (person) => person.click(cell('Chosen', 1)));
  expect(steps[1].description).toBe('Click the "Store" cell in the row of "Lamp"');
});

test('a key for a row is not sent while the same row of another table has the focus', async () => {
  const { desktop, window, cell } = tables({ Available: [LAMP], Chosen: [DESK] });
  window.setFocus(cell('Available', 1));
  const target = { role: 'table cell', near: 'Desk', column: 'Store', ancestors: [{ role: 'table' }] };
  expect((await play(desktop, [{ action: 'key', keys: 'Delete', target }], BRIEF)).code).toBe('wrong_field');
  expect(inputsOn(desktop)).toEqual([]);
});

test('keys reach a field that only another label of its group sets apart', async () => {
  const form = () => {
    const desktop = new FakeDesktop();
    const own = field('');
    const group = (first, ...more: string[]) =>
      widget('panel', '', { children: [label('City'), first, ...more.map(label)] });
    desktop.show('Main', [group(field(''), 'Floor', 'Door', 'Bell'), group(own, 'Tax number')]);
    return { desktop, own };
  };
  const [recorded, again] = [form(), form()];
  const task = await demonstrate(recorded.desktop, (person) =>
    person.click(recorded.own).then(() => person.type('Oslo')),
  );
  expect([(await play(again.desktop, task, BRIEF)).error, again.own.text]).toEqual([null, 'Oslo']);
});

test('the count of rows in a title may change', async () => {
  const recorded = tables({ 'Available (1)': [DESK], 'Chosen (1)': [LAMP] });
  const task = await demonstrate(recorded.desktop, (person) => person.click(recorded.cell('Chosen (1)', 1)));
  const longer = tables({ 'Available (1)': [LAMP], 'Chosen (2)': [LAMP, DESK] });
  expect((await play(longer.desktop, task, BRIEF)).error).toBeNull();
  expect(longer.desktop.received.map((it) => it.widget)).toEqual([longer.cell('Chosen (2)', 1)]);
});

test('a row that has gone over to the other of two untitled tables is not pressed there', async () => {
  const recorded = tables({ '(1)': [DESK], '(2)': [LAMP, DESK] });
  const task = await demonstrate(recorded.desktop, (person) => person.click(recorded.cell('(2)', 1)));
  expect(task.steps[1].description).toMatch(/ in the second table$/);
  const both = tables({ '(2)': [LAMP, DESK], '(1)': [LAMP] });
  expect((await play(both.desktop, task, BRIEF)).error).toBeNull();
  expect(both.desktop.received.map((it) => it.widget)).toEqual([both.cell('(1)', 1)]);
  const others = [{ '(2)': [LAMP, DESK], '(1)': [DESK] }, { '(1)': [LAMP] }, { Archive: [LAMP], Trash: [LAMP] }];
  for (const { desktop } of others.map(tables))
    expect([(await play(desktop, task, BRIEF)).code, inputsOn(desktop)]).toEqual(['target_not_found', []]);
});

test('the words of a row are not sought in the pixels, which do not tell its table', async () => {
  const target = { name: 'Lamp', table: 'Chosen' };
  expect(await look(await draw(words(30, 60, 'Lamp')), { target })).toMatchObject({ kind: 'ambiguous' });
});

test.each(['Orders #', 'Orders (#)'])(
  "a table %s of another year does not take the recorded one's place",
  async (of) => {
    const years = (...all: string[]) => tables(Object.fromEntries(all.map((it) => [of.replace('#', it), [LAMP]])));
    const recorded = years('2024', '2025');
    const task = await demonstrate(recorded.desktop, (it) => it.click(recorded.cell(of.replace('#', '2024'), 1)));
    const { desktop } = years('2025', '2026');
    expect([(await play(desktop, task, BRIEF)).code, inputsOn(desktop)]).toEqual(['target_not_found', []]);
  },
);
