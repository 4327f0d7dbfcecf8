// One row is shown on the fake desktop, and every row must be done.
import { expect, test } from 'vitest';
import { record } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { play } from '../fake/play.ts';
import { showSheet } from '../fake/sheet.ts';
import { button, checkBox, field, grid, label } from '../fake/widgets.ts';

const ORDERS = [
  ['Alder', 'Oslo', '1,250.00'],
  ['Birch', 'Lima', '40.00'],
  ['Cedar', 'Oslo', '7.50'],
];
const LEFT = { x: 0, y: 0, width: 380, height: 400 };

function showForm(desktop: FakeDesktop) {
  const [who, note, status, saved] = [field('Who'), field('Note'), label(''), [] as string[][]];
  const save = button('Save', () => {
    saved.push([who.text, note.text]);
    Object.assign(status, { name: `${who.text} was saved.`, id: `status ${saved.length}` });
    for (const it of [who, note]) it.text = '';
  });
  desktop.show('Form', [who, note, save, status], { class: 'Form', box: { ...LEFT, x: 400 } });
  return { who, note, save, saved };
}

function setUp(rows = ORDERS, headers = ['Name', 'Home town', 'Amount']) {
  const desktop = new FakeDesktop();
  const [table, refresh] = [grid(headers, rows), button('Refresh', () => list.repaint({ title: 'Orders, fresh' }))];
  const list = desktop.show('Orders', [refresh, table], { class: 'Orders', box: LEFT });
  const form = showForm(desktop);
  const fill = async (person, name: string, text: string) => {
    await person.click(form.who);
    await person.type(name);
    await person.click(form.note);
    await person.type(text);
    await person.click(form.save);
  };
  return { desktop, refresh, fill, ...form, cell: (row: number) => table.children[row].children[0] };
}

test('a clicked row, typed cells and the learned outcome follow the row into another app', async () => {
  const { desktop, cell, fill, saved } = setUp();
  const { analyze } = await record(desktop, async (person) => {
    await person.click(cell(1));
    await fill(person, 'Birch', 'From Lima: 40.00');
  });
  expect((await analyze()).loops).toEqual([
    { each: 'Birch', columns: ['Name', 'Home town', 'Amount'], rows: 3, window: 'Orders' },
  ]);
  const { task } = await analyze({ each: 'Birch' });
  expect(task.steps.at(-1).steps.at(-1)).toMatchObject({ learned: true, appears: '{{row.Name}} was saved.' });
  saved.length = desktop.received.length = 0;
  expect((await play(desktop, task)).error).toBeNull();
  expect(saved).toEqual(ORDERS.map(([name, town, amount]) => [name, `From ${town}: ${amount}`]));
  const clicked = desktop.received.filter(({ widget }) => widget.role === 'table cell');
  expect(clicked.map(({ widget }) => widget.name)).toEqual(['Alder', 'Birch', 'Cedar']);
});

test('what brought the table about is done once, and a text that is in no cell is told of', async () => {
  const { desktop, refresh, fill } = setUp();
  const { analyze } = await record(desktop, async (person) => {
    await person.click(refresh);
    await fill(person, 'Alder', 'urgent');
  });
  const { task, warnings } = await analyze({ each: 'Alder' });
  expect(task.steps.map(({ action }) => action)).toEqual(['window', 'click', 'read', 'each']);
  expect(warnings).toEqual([expect.stringContaining('No cell of the row holds "urgent"')]);
});

test('a short cell inside a longer text stays as it was typed, and its step warns of that', async () => {
  const { desktop, fill } = setUp([['Alder', 'Oslo', '5'], ORDERS[1]]);
  const { analyze } = await record(desktop, (person) => fill(person, 'Alder', '5 boxes to Oslo'));
  expect((await analyze({ each: 'Alder' })).task.steps.at(-1).steps).toContainEqual(
    expect.objectContaining({
      text: '5 boxes to {{row["Home town"]}}',
      warning: expect.stringContaining('write {{row.Amount}}'),
    }),
  );
});

test.each([
  ['a value in another spelling', ORDERS, '1250', 'Alder', /"1250" was typed, and the row's "Amount" is "1,250.00"/],
  ['a value that two columns hold', [['Alder', 'Oslo', 'Oslo'], ORDERS[1]], 'Oslo', 'Alder', /"Home town" or "Amount"/],
  ['a row that was not worked on', ORDERS, 'x', 'Birch', /no row that has a cell "Birch". It worked on "Alder"/],
])('a loop is refused for %s', async (_, rows, typed, each, message) => {
  const { desktop, fill } = setUp(rows);
  const { analyze } = await record(desktop, (person) => fill(person, 'Alder', typed));
  await expect(analyze({ each })).rejects.toThrow(message);
});

test("a field's name tells which of two columns with the same value it was typed from", async () => {
  const { desktop, fill } = setUp([['Alder', 'Oslo', 'Oslo'], ORDERS[1]], ['Name', 'Town', 'Note']);
  const { analyze } = await record(desktop, (person) => fill(person, 'Alder', 'Oslo'));
  const { steps } = (await analyze({ each: 'Alder' })).task.steps.at(-1);
  expect(steps.flatMap(({ text }) => text ?? [])).toEqual(['{{row.Name}}', '{{row.Note}}']);
});

test('a loop is refused for work on two rows, and for one in which nothing follows the row', async () => {
  const { desktop, cell, fill } = setUp();
  const onTwo = await record(desktop, async (person) => {
    await person.click(cell(0));
    await person.click(cell(1));
  });
  await expect(onTwo.analyze({ each: 'Alder' })).rejects.toThrow(/is in another row than "Alder"/);
  const typed = await record(desktop, (person) => fill(person, 'Alder', 'x'));
  await expect(typed.analyze({ each: 'Alder', params: { who: 'Alder' } })).rejects.toThrow(
    /every round would do the same/,
  );
});

test('in a sheet, a copy from no cell of the row is refused, and so is a click on a fixed cell', async () => {
  const desktop = new FakeDesktop();
  const { cells, window } = showSheet(desktop, [
    ['Name', 'Town'],
    ['Alder', 'Oslo'],
    ['Birch', 'Lima'],
  ]);
  window.repaint({ box: LEFT });
  const { who } = showForm(desktop);
  const typeName = (person) => person.click(who).then(() => person.type('Alder'));
  const copying = await record(desktop, async (person) => {
    await person.click(cells[0][0]);
    await person.press('ctrl+c');
    await typeName(person);
  });
  await expect(copying.analyze({ each: 'Alder' })).rejects.toThrow(/which cell of the sheet was copied/);
  const clicking = await record(desktop, async (person) => {
    await typeName(person);
    await person.click(cells[0][1]);
    await person.type('x');
  });
  await expect(clicking.analyze({ each: 'Alder' })).rejects.toThrow(/the same cell for every row/);
});

function showTickBox(cells: string[]) {
  const desktop = new FakeDesktop();
  const rows = ORDERS.map(([name], i) => [name, cells[i]]);
  const table = grid(['Name', 'Insured'], rows);
  desktop.show('Orders', [table], { class: 'Orders', box: LEFT });
  const [who, box, saved] = [field('Who'), checkBox('Insured'), [] as unknown[]];
  const save = button('Save', () => {
    saved.push([who.text, box.is.checked]);
    who.text = '';
  });
  desktop.show('Form', [who, box, save], { class: 'Form', box: { ...LEFT, x: 400 } });
  async function teach(name: string, ticks: boolean) {
    const { analyze } = await record(desktop, async (person) => {
      await person.click(who);
      await person.type(name);
      if (ticks) await person.click(box);
      await person.click(save);
    });
    saved.length = 0;
    return analyze({ each: name });
  }
  return { desktop, table, saved, teach };
}

test.each([
  ['Yes', 'No'],
  ['true', ''],
])('a tick box follows a column of %j and %j, and another word there stops the run', async (yes, no) => {
  const { desktop, table, saved, teach } = showTickBox([yes, no, yes]);
  const { task, warnings } = await teach('Alder', true);
  expect([(await play(desktop, task)).error, warnings]).toEqual([null, []]);
  expect(saved.splice(0)).toEqual([
    ['Alder', true],
    ['Birch', false],
    ['Cedar', true],
  ]);
  table.children[1].children[1].name = 'Partly';
  expect((await play(desktop, task)).error?.code).toBe('expectation_failed');
  expect(saved).toEqual([['Alder', true]]);
});

test.each([true, false])(
  'a row that says no, with the box ticked: %s, leaves its column unfollowed and warns',
  async (ticks) => {
    const { task, warnings } = await showTickBox(['Yes', 'No', 'Yes']).teach('Birch', ticks);
    expect(task.steps.at(-1).steps.map(({ action }) => action)).not.toContain('if');
    expect(warnings).toEqual([expect.stringContaining('"Insured" says yes in some rows')]);
  },
);
