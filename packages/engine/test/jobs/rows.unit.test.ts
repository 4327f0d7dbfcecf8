// Loops over the rows of a table that changes under them.
import { expect, test } from 'vitest';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { click, play, warningsIn } from '../fake/play.ts';
import { button, label, row, widget } from '../fake/widgets.ts';
import { append, BREAK, cell, each, headerRow, READ_ROWS, repeat, set, when } from './steps.ts';

/** `turn` is what Next does at once. The next page comes `delayMs` later. */
function showPages(pages: string[][][], { delayMs = 0, next = 'Next', turn = (_table) => {} } = {}) {
  const desktop = new FakeDesktop();
  const [table, said, done] = [widget('table'), label('Page'), []];
  const link = button(next, () => {
    said.name += '+';
    turn(table);
    desktop.clock.after(delayMs, show);
  });
  const { window, page } = showPage(desktop, 'https://shop.example/', [table, said, link]);
  function show() {
    const approve = (name) => button('Approve', () => Object.assign(said, { name: `Did ${done.push(name)}` }));
    table.children = [
      headerRow('Name', 'Status', 'Action'),
      ...pages.shift().map(([name, status = 'Open']) => row(cell(name), cell(status), cell('', approve(name)))),
    ];
    if (!pages.length) page.children.pop();
    window.repaint();
  }
  show();
  const steps = (more = {}) => [
    repeat(5, [
      READ_ROWS,
      each('rows', [click('Approve', {}, { near: '{{row.Name}}' })], more),
      when({ target: { role: 'push button', name: next } }, [click(next)], [BREAK]),
    ]),
  ];
  return { desktop, done, steps };
}

test.each([
  ['keeps its old rows', {}],
  ['is emptied', { turn: (table) => table.children.splice(1) }],
  ['is turned by a button in another language', { next: 'Seuraava' }],
])('a table that %s until the next page has come is not read meanwhile', async (_, how) => {
  const { desktop, done, steps } = showPages([[['Ash'], ['Elm']], [['Fir']], [['Oak']]], { delayMs: 9000, ...how });
  expect((await play(desktop, steps())).status).toBe('passed');
  expect(done).toEqual(['Ash', 'Elm', 'Fir', 'Oak']);
});

test('a next page that never comes fails the run', async () => {
  const { desktop, done, steps } = showPages([[['Ash']], [['Elm']]], { delayMs: 1e9 });
  expect((await play(desktop, steps())).code).toBe('no_effect');
  expect(done).toEqual(['Ash']);
});

test.each([
  ['is the same', [['A1'], ['A2']], [['A2'], ['B1']], {}, 0],
  ['has changed but for its ID', [['A1'], ['A2']], [['A2', 'Done'], ['B1']], {}, 1],
  ['has no ID', [['Ash'], ['Elm']], [['Elm'], ['Fir']], {}, 1],
  ['has changed but for its key', [['Ash'], ['Elm']], [['Elm', 'Done'], ['Fir']], { key: '{{row.Name}}' }, 0],
])('a row that turns up on the next page, and %s, is not done again', async (_, first, second, more, doubts) => {
  const { desktop, done, steps } = showPages([first, second]);
  const run = await play(desktop, steps(more));
  expect(done).toEqual([...new Set([...first, ...second].map(([name]) => name))]);
  expect(warningsIn(run).filter((it) => it.includes('done before'))).toHaveLength(doubts);
});

test('equal rows of one table are two, and a loop inside another does its rows for each', async () => {
  const table = { action: 'read', value: 'Item,Price\nTea,3\nTea,3', format: 'table', as: 'rows' };
  const inner = each('rows', [append('done', '{{shop}} {{row.Item}}')]);
  const run = await play(new FakeDesktop(), [
    table,
    set('shops', ['A', 'B']),
    repeat(1, [each('shops', [inner], { as: 'shop' }), BREAK]),
  ]);
  expect(run.outputs.done).toEqual(['A Tea', 'A Tea', 'B Tea', 'B Tea']);
});

test('a row that slides under the pointer before the press is not pressed', async () => {
  for (let goneAfterMs = 100; goneAfterMs < 400; goneAfterMs += 10) {
    const desktop = new FakeDesktop();
    const [table, said, done] = [widget('table'), label('Ready'), []];
    const { window } = showPage(desktop, 'https://shop.example/', [said, table]);
    const rowOf = (name) => {
      const approve = button('Approve', () => {
        said.name = `Did ${done.push(name)}`;
        desktop.clock.after(goneAfterMs, () => {
          table.children = table.children.filter((it) => it !== own);
          window.repaint();
        });
      });
      const own = row(cell(name), cell('', approve));
      return own;
    };
    table.children = [headerRow('Name', 'Action'), ...['Ash', 'Elm', 'Fir', 'Oak'].map(rowOf)];
    window.repaint();
    await play(desktop, [READ_ROWS, each('rows', [click('Approve', {}, { near: '{{row.Name}}' })])]);
    expect(done, `${goneAfterMs} ms`).toEqual(['Ash', 'Elm', 'Fir', 'Oak']);
  }
});

test("a row's element that has come to show another row is not taken for it", async () => {
  const desktop = new FakeDesktop();
  const [said, done] = [label('Ready'), []];
  const keys = ['Ash', 'Elm', 'Fir'].map((name) => cell(name));
  const rotate = () => {
    const names = keys.map(({ name }) => name);
    for (const [i, key] of keys.entries()) Object.assign(key, { name: names[(i + 1) % 3], text: names[(i + 1) % 3] });
  };
  const approve = (key) =>
    button('Approve', () => {
      said.name = `Did ${done.push(key.name)}`;
      rotate();
    });
  const children = [headerRow('Name', 'Action'), ...keys.map((key) => row(key, cell('', approve(key))))];
  showPage(desktop, 'https://shop.example/', [said, widget('table', '', { children })]);
  await play(desktop, [READ_ROWS, each('rows', [click('Approve', {}, { near: '{{row.Name}}' })])]);
  expect(done).toEqual(['Ash', 'Elm', 'Fir']);
});
