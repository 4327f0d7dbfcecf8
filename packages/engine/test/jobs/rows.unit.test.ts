// Loops over the rows of a table that changes under them.
import { expect, test } from 'vitest';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { click, inputsOn, play, warningsIn } from '../fake/play.ts';
import { button, field, label, row, widget } from '../fake/widgets.ts';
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

test('a row of a later page that is found by the same words, but has changed, stops the run', async () => {
  const { desktop, done, steps } = showPages([
    [['Ash'], ['Elm']],
    [['Elm', 'Done'], ['Fir']],
  ]);
  expect([(await play(desktop, steps())).code, done]).toEqual(['target_ambiguous', ['Ash', 'Elm']]);
});

test('rows of JSON are not done again on a later page', async () => {
  const read = { action: 'read', value: '{"items": [{"id": "A1"}]}', format: 'json', as: 'page' };
  const run = await play(new FakeDesktop(), [repeat(2, [read, each('page.items', [append('done', '{{row.id}}')])])]);
  expect(run.outputs.done).toEqual(['A1']);
});

test('a key that is empty stops the run, and one that two rows share is warned of', async () => {
  const loop = each('rows', [append('done', '{{row}}')], { key: '{{ row | slice: 0 }}' });
  const run = await play(new FakeDesktop(), [set('rows', ['a1', 'a2', '']), loop]);
  expect([run.outputs.done, run.code]).toEqual([['a1'], 'invalid_value']);
  expect(warningsIn(run)).toEqual([expect.stringContaining('the same key')]);
});

test('a round beyond the list is refused', async () => {
  const run = await play(new FakeDesktop(), [each('rows', [set('a', 1)])], { outputs: { rows: [1] }, round: 3 });
  expect(run.error.message).toContain('no round 3');
});

test("an empty cell does not find another row's control", async () => {
  const { desktop } = showPages([[['Ash']]]);
  const run = await play(desktop, [set('rows', ['']), each('rows', [click('Approve', {}, { near: '{{row}}' })])]);
  expect([run.code, inputsOn(desktop)]).toEqual(['invalid_value', []]);
});

test('an optional read that is skipped does not leave the value of the round before', async () => {
  const desktop = new FakeDesktop();
  const [discount, said] = [field('Discount', '10'), label('Ash')];
  const turn = button('Turn', () => {
    said.name += '+';
    page.children = [said, turn];
  });
  const { page } = showPage(desktop, 'https://shop.example/', [said, turn, discount]);
  const read = { action: 'read', target: { role: 'entry', name: 'Discount' }, as: 'off', optional: true };
  const round = [read, append('seen', '{{ off | default: "none" }}'), click('Turn')];
  expect((await play(desktop, [set('rows', [1, 2]), each('rows', round)])).outputs.seen).toEqual(['10', 'none']);
});

/** A list with two rows to a page, from which an approved row goes. With `refills`, the page is drawn anew at once. */
function showQueue(names: string[], refills: boolean) {
  const desktop = new FakeDesktop();
  const [table, said, done] = [widget('table'), label('Page'), []];
  let first = 0;
  const next = button('Next', () => {
    first += 2;
    show();
  });
  const { window, page } = showPage(desktop, 'https://shop.example/', []);
  function show() {
    const open = names.filter((name) => !done.includes(name));
    const rowOf = (name) => {
      const own = row(
        cell(name),
        cell(
          '',
          button('Approve', () => {
            said.name = `Did ${done.push(name)}`;
            if (refills) show();
            else table.children = table.children.filter((it) => it !== own);
          }),
        ),
      );
      return own;
    };
    said.name += '+';
    table.children = [headerRow('Name', 'Action'), ...open.slice(first, first + 2).map(rowOf)];
    page.children = [said, table, ...(open.length > first + 2 ? [next] : [])];
    window.repaint();
  }
  show();
  return { desktop, done };
}

const APPROVE = click('Approve', {}, { near: '{{row.Name}}' });
const TURN = when({ target: { role: 'push button', name: 'Next' } }, [click('Next')], [BREAK]);
const TREES = ['Ash', 'Elm', 'Fir', 'Oak', 'Yew', 'Box'];

test.each([
  ['before another page', TREES],
  ['on the last page', TREES.slice(0, 4)],
])('rows that move up to a page that was read, %s, fail the run', async (_, names) => {
  const { desktop, done } = showQueue(names, true);
  const run = await play(desktop, [repeat(9, [READ_ROWS, each('rows', [APPROVE]), TURN])]);
  expect([run.error.message, done]).toEqual([expect.stringContaining('"Fir" moved up'), ['Ash', 'Elm']]);
});

test('they are all done by a task that reads a page again before it turns it', async () => {
  const { desktop, done } = showQueue(TREES, true);
  const turnIfIdle = when({ value: '{{busy}}', absent: true }, [TURN]);
  const round = [READ_ROWS, set('busy', false), each('rows', [APPROVE, set('busy', true)]), turnIfIdle];
  expect([(await play(desktop, [repeat(9, round)])).error, done]).toEqual([null, TREES]);
});

test('rows that may have moved up unseen are warned of', async () => {
  const { desktop } = showQueue(TREES, false);
  const run = await play(desktop, [repeat(9, [READ_ROWS, each('rows', [APPROVE]), TURN])]);
  expect(warningsIn(run)).toContainEqual(expect.stringContaining('others have moved up'));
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

/** A page that is painted every 10 ms. Its rows change places whenever the pointer has come to one, `swaps` times. */
async function approveRestlessRows(swaps: number) {
  const desktop = new FakeDesktop();
  const [said, done] = [label('Ready'), []];
  const approve = (name) => button('Approve', () => Object.assign(said, { name: `Did ${done.push(name)}` }));
  const [header, ...rows] = [
    headerRow('Name', 'Action'),
    ...['Ash', 'Elm'].map((it) => row(cell(it), cell('', approve(it)))),
  ];
  const table = widget('table', '', { children: [header, ...rows] });
  const { window } = showPage(desktop, 'https://shop.example/', [said, table]);
  let [pointer, left] = [await desktop.person.position(), swaps];
  const paint = async () => {
    const now = await desktop.person.position();
    if (now !== pointer && left-- > 0) table.children = [header, ...rows.reverse()];
    pointer = now;
    window.repaint();
    desktop.clock.after(10, paint);
  };
  await paint();
  const steps = [
    READ_ROWS,
    set('names', ['Ash']),
    { action: 'wait', ms: 55 },
    each('names', [click('Approve', {}, { near: '{{row}}' })]),
  ];
  return { done, ...(await play(desktop, steps)) };
}

test('a row that is painted all the time is pressed only where it was last seen', async () => {
  for (const swaps of [0, 3, 4, 5, 9])
    expect((await approveRestlessRows(swaps)).done, `${swaps} swaps`).toEqual(['Ash']);
});
