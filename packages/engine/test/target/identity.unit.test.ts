import { describe, expect, test } from 'vitest';
import { keyColumns } from '../../src/target/row-key.ts';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { paragraph, showPage } from '../fake/page.ts';
import { inputsOn, play } from '../fake/play.ts';
import { button, field, grid, label, panel, row, widget } from '../fake/widgets.ts';

const BRIEF = { stepTimeoutMs: 4000 };

test.each([
  ['its name, and not its number', ['1', 'Alder'], [['2', 'Birch']], [1]],
  [
    'its name, and not a rare status',
    ['Open', 'Alder'],
    [
      ['Paid', 'Birch'],
      ['Paid', 'Cedar'],
    ],
    [1],
  ],
  ['its ID as well as its owner', ['4102', 'Bo Lund'], [['4101', 'Ann Berg']], [1, 0]],
  ['a small ID that does not count the rows', ['7', 'Bo Lund'], [['12', 'Ann Berg']], [1, 0]],
  ['its name, and not a date or an amount', ['2025-03-04', 'Alder', '1500'], [['2025-03-05', 'Birch', '90']], [1]],
  ['a long number', ['Open', '10041'], [['Open', '10042']], [1]],
  [
    'two columns together',
    ['Alder', 'May'],
    [
      ['Alder', 'June'],
      ['Birch', 'May'],
    ],
    [0, 1],
  ],
])('a row is known by %s', (_, row, others, columns) => {
  expect(keyColumns(row, others)).toEqual(columns);
});

function withTable(...rows: string[]) {
  const desktop = new FakeDesktop();
  const [headers, ...cells] = rows.map((it) => it.split('|'));
  const table = grid(headers, cells);
  desktop.show('Stock', [table]);
  return { desktop, table };
}

test('a cell is known by its row and column, and not by its value or place', async () => {
  const { desktop, table } = withTable('Article|Stock|Ordered', 'Stapler|4|7', 'Stapler pins|9|7');
  const task = await demonstrate(desktop, (person) => person.click(table.children[0].children[1]));
  const clicksIn = async (...rows: string[]) => {
    const { desktop } = withTable(...rows);
    return [(await play(desktop, task, BRIEF)).code, inputsOn(desktop)];
  };
  expect(await clicksIn('Ordered|Article|Stock', '4|Stapler pins|4', '4|Stapler|15')).toEqual([
    undefined,
    ['click 15'],
  ]);
  expect(await clicksIn('Article|Stock|Ordered', 'Stapler pins|4|7')).toEqual(['target_not_found', []]);
  expect(await clicksIn('Article|Price|Ordered', 'Stapler|4|7')).toEqual(['target_not_found', []]);
  expect(await clicksIn('Article|Stock|Goes with', 'Stapler pins|4|Stapler')).toEqual(['target_not_found', []]);
});

test('a row that is clicked on its name is not taken for one that mentions it', async () => {
  const { desktop, table } = withTable('Article|Goes with', 'Stapler|Pins', 'Paper|Ink');
  const task = await demonstrate(desktop, (person) => person.click(table.children[0].children[0]));
  expect((await play(withTable('Goes with|Article', 'Pins|Stapler').desktop, task, BRIEF)).error).toBeNull();
  const later = withTable('Article|Goes with', 'Pins|Stapler').desktop;
  expect([(await play(later, task, BRIEF)).code, inputsOn(later)]).toEqual(['target_not_found', []]);
});

test('a parameter may name the row by another column than its key', async () => {
  const rows = ['Article|Code|Stock', 'Stapler|S-1|4', 'Pins|P-2|9'];
  const { desktop, table } = withTable(...rows);
  const task = await demonstrate(desktop, (person) => person.click(table.children[0].children[2]), { code: 'S-1' });
  const later = withTable(...rows).desktop;
  expect([(await play(later, task, { params: { code: 'P-2' } })).error, inputsOn(later)]).toEqual([null, ['click 9']]);
});

const QUESTIONS = {
  'a dialog': (desktop, words, yes) => desktop.show('Question', [label(words), yes], { kind: 'dialog' }),
  'a page': (desktop, words, yes) =>
    showPage(desktop, 'http://shop.test/', [widget('dialog', '', { children: [paragraph(words), yes] })]).window,
};

test.each(
  Object.keys(QUESTIONS).flatMap((where) => [
    [where, 'click'],
    [where, 'key'],
  ]),
)('a question in %s gets its %s only if it asks the same', async (where, input) => {
  const asking = (words: string) => {
    const desktop = new FakeDesktop();
    const yes = button('Yes', () => window.repaint({ title: 'Done' }));
    const window = QUESTIONS[where](desktop, words, yes);
    window.setFocus(yes);
    return { desktop, yes };
  };
  const { desktop, yes } = asking('Delete "invoice 1001.pdf"?');
  const task = await demonstrate(desktop, (person) => (input === 'click' ? person.click(yes) : person.press('Return')));
  expect((await play(asking('Delete "invoice 1001.pdf"?').desktop, task, BRIEF)).error).toBeNull();
  const other = asking('Delete "invoice 1002.pdf"?');
  expect((await play(other.desktop, task, BRIEF)).error.message).toContain('invoice 1002.pdf');
  expect(inputsOn(other.desktop)).toEqual([]);
});

test.each([
  ['a field', (order) => [label(`Cancel order ${order}?`), field('Reason')]],
  ['a list', (order) => [label('Cancel these orders?'), grid(['Order', 'Sum'], [[order, '5']])]],
])('a question is compared in a dialog that also has %s', async (_, content) => {
  const asking = (order: string) => {
    const desktop = new FakeDesktop();
    const yes = button('Confirm', () => window.repaint({ title: 'Done' }));
    const window = desktop.show('Question', [...content(order), yes], { kind: 'dialog' });
    return { desktop, yes };
  };
  const { desktop, yes } = asking('SO-447');
  const task = await demonstrate(desktop, (person) => person.click(yes));
  expect((await play(asking('SO-447').desktop, task, BRIEF)).error).toBeNull();
  const other = asking('SO-4471').desktop;
  expect([(await play(other, task, BRIEF)).error.message, inputsOn(other)]).toEqual([
    expect.stringContaining('SO-4471'),
    [],
  ]);
});

describe('the button of the only card', () => {
  function request(name: string) {
    const desktop = new FakeDesktop();
    const [search, grant] = [field('Search'), button('Grant', () => window.repaint({ title: 'Done' }))];
    const heading = widget('heading', name, { attributes: { level: '2' } });
    const { window } = showPage(desktop, 'http://shop.test/', [search, panel(heading, grant)]);
    return { desktop, search, grant };
  }

  test('belongs to its heading, which may be a parameter', async () => {
    const { desktop, grant } = request('Nora');
    const task = await demonstrate(desktop, (person) => person.click(grant), { who: 'Nora' });
    const other = request('Victor').desktop;
    expect([(await play(other, task, BRIEF)).code, inputsOn(other)]).toEqual(['target_not_found', []]);
    expect((await play(other, task, { params: { who: 'Victor' } })).error).toBeNull();
  });

  test('does not, once a parameter has chosen what is shown', async () => {
    const { desktop, search, grant } = request('Nora');
    const work = async (person) => {
      await person.click(search);
      await person.type('R-17');
      await person.click(grant);
    };
    const task = await demonstrate(desktop, work, { request: 'R-17' });
    expect((await play(request('Victor').desktop, task, { params: { request: 'R-18' } })).error).toBeNull();
  });
});

test('the only result of a search is known by what was sought, and its question may name its other words', async () => {
  function orders(order: string, customer: string) {
    const desktop = new FakeDesktop();
    const yes = button('Yes', () => desktop.open[0].close());
    const ask = () => desktop.show('Question', [label(`Ship order ${order} to ${customer}?`), yes], { owner });
    const [search, ship] = [field('Search'), widget('link', 'Ship', { onPress: ask })];
    const owner = desktop.show('Orders', [search, row(label(order), label(customer), ship)]);
    return { desktop, search, ship, yes };
  }
  const { desktop, search, ship, yes } = orders('5012', 'Ann Berg');
  const work = async (person) => {
    await person.click(search);
    await person.type('5012');
    await person.click(ship);
    await person.click(yes);
  };
  const task = await demonstrate(desktop, work, { order: '5012' });
  expect((await play(orders('5014', 'Cleo Park').desktop, task, { params: { order: '5014' } })).error).toBeNull();
  const other = orders('50127', 'Ann Berg').desktop;
  expect([(await play(other, task, BRIEF)).code, inputsOn(other)]).toEqual([
    'target_not_found',
    ['click Search', '5012 Search'],
  ]);
});

function withText(text: string) {
  const desktop = new FakeDesktop();
  const editor = field('', text, { role: 'text', is: { multiLine: true } });
  const window = desktop.show('Notes', [editor]);
  return { desktop, editor, window };
}

test('a click in a text is replayed between the same words', async () => {
  const { desktop, editor } = withText('Title\nDear ,\nYours');
  const task = await demonstrate(desktop, async (person) => {
    await person.click(editor, { x: editor.box.x + 'Title\nDear '.length + 1, y: editor.box.y + 5 });
    await person.type('Alder');
  });
  const after = async (text: string, prepare = (_) => {}) => {
    const app = withText(text);
    prepare(app);
    return [(await play(app.desktop, task, BRIEF)).code, app.editor.text];
  };
  expect(await after('A new line\nTitle\nDear ,\nYours')).toEqual([
    undefined,
    expect.stringContaining('\nDear Alder,\n'),
  ]);
  expect(await after('Title\nHello ,\nYours')).toEqual(['target_not_found', 'Title\nHello ,\nYours']);
  expect(await after('Dear ,\nDear ,')).toEqual(['target_ambiguous', 'Dear ,\nDear ,']);
  const missingClicks = ({ editor }) =>
    Object.assign(editor, { onPress: () => Object.assign(editor, { selection: [0, 0] }) });
  expect(await after('Title\nDear ,', missingClicks)).toEqual([undefined, 'Title\nDear Alder,']);
});
