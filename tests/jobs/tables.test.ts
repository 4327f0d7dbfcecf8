// Tables in real toolkits, and loops over rows that move.
import { describe, expect, test } from 'vitest';
import { expectFailed, expectPassed, handWritten, openChromium, useStage } from '../replay/stage.ts';
import { firefoxProfile } from '../support/apps.ts';

const stage = useStage();

const read = (target = {}, as = 'rows') => ({
  action: 'read',
  target: { role: 'table', ...target },
  format: 'table',
  as,
});
const play = async (window, steps, options = {}) =>
  stage.product.play(await handWritten(stage, [{ action: 'window', ...window }, ...steps]), options);
const CHROMIUM = { app: 'chromium' };

/** A grid that makes only the rows in sight, with or without telling their numbers. */
const virtualGrid = (name: string, { rows = 120, counts = true, scrolls = true }) => `
  <div role="grid" aria-label="${name}" ${counts ? `aria-rowcount="${rows + 1}"` : ''} style="width:400px">
    <div role="row" aria-rowindex="1"><span role="columnheader">Key</span> <span role="columnheader">Double</span></div>
    <div role="rowgroup" style="height:200px;overflow:${scrolls ? 'auto' : 'clip'}"><div style="position:relative;height:${rows * 20}px"></div></div>
  </div><script>{
    const view = document.currentScript.previousElementSibling.lastElementChild;
    const draw = () => {
      const first = Math.max(0, Math.floor(view.scrollTop / 20) - 8);
      view.firstChild.innerHTML = Array.from({ length: Math.min(26, ${rows} - first) }, (_, i) => first + i).map((n) =>
        '<div role="row" aria-rowindex="' + (n + 2) + '" style="position:absolute;height:20px;top:' + n * 20 +
        'px"><span role="gridcell">K' + n + '</span> <span role="gridcell">' + 2 * n + '</span></div>').join('');
    };
    view.onscroll = draw;
    view.scrollTop = 300;
    draw();
  }</script>`;
const virtualRows = (length: number) => Array.from({ length }, (_, n) => ({ Key: `K${n}`, Double: `${2 * n}` }));

const REPORT = `<table><thead><tr><th rowspan="2">Name<th colspan="2">Quarter<tr><th>Jan<th>Feb ▲</thead><tbody>
  <tr><td rowspan="2"><a href="#">Alder</a> Ltd<td><b>1,250</b>.00<td><input value="7" aria-label="Feb">
  <tr><td><p>two<p>lines<td><input type="checkbox" checked aria-label="Feb">
  <tr><td colspan="3">Others<tr><td>Birch<td><td>{{ now }}</tbody><tfoot><tr><td>Total<td>9<td>9</tfoot></table>
  <table><tr><th>Other<th>Table<tr><td>a<td>b</table>`;
const REPORT_ROWS = [
  { Name: 'Alder Ltd', Jan: '1,250.00', Feb: '7' },
  { Name: 'Alder Ltd', Jan: 'two lines', Feb: 'true' },
  { Name: 'Birch', Jan: '', Feb: '{{ now }}' },
];

describe('in a browser', () => {
  test('a table is read by its headers, whole, or not at all', async () => {
    const long = `<table><tr><th>Long<th>N${Array.from({ length: 300 }, (_, n) => `<tr><td>L${n}<td>${n}`).join('')}</table>`;
    const grids =
      virtualGrid('Counted', {}) +
      virtualGrid('Uncounted', { rows: 70, counts: false }) +
      virtualGrid('Stuck', { scrolls: false });
    stage.site.pages['/'] = ['Tables', REPORT + grids + long];
    await openChromium(stage, 'Tables');
    const run = await play(CHROMIUM, [
      read({ column: 'Jan' }, 'report'),
      read({ name: 'Counted' }, 'counted'),
      read({ name: 'Uncounted' }, 'uncounted'),
      read({ column: 'Long' }, 'long'),
    ]);
    expectPassed(run);
    expect(run.outputs).toMatchObject({ report: REPORT_ROWS, counted: virtualRows(120), uncounted: virtualRows(70) });
    expect([run.outputs.long.length, run.outputs.long.at(-1)]).toEqual([300, { Long: 'L299', N: '299' }]);
    expectFailed(await play(CHROMIUM, [read({ name: 'Stuck' })]), 'read_failed');
    expectFailed(await play(CHROMIUM, [read()]), 'target_ambiguous');
  });

  test('Firefox gives the same rows', async () => {
    const { desktop, site, person } = stage;
    site.pages['/'] = ['Tables', REPORT + virtualGrid('Counted', { rows: 60 })];
    await desktop.open('firefox-esr', ['--profile', firefoxProfile(desktop, site.url), `${site.url}/`], /^Tables/);
    await person.see({ role: 'heading', name: 'Tables' });
    const run = await play({ app: 'firefox' }, [
      read({ column: 'Jan' }, 'report'),
      read({ name: 'Counted' }, 'counted'),
    ]);
    expectPassed(run);
    expect(run.outputs).toEqual({ report: REPORT_ROWS, counted: virtualRows(60) });
  });

  test('rows that vanish late, or turn up again on a slow next page, are each done once', async () => {
    stage.site.pages['/'] = [
      'Queue',
      `<table><thead><tr><th>Number<th>Action<tbody id="body"></table><p id="said"></p><button id="next">Next</button><script>
        const pages = [['A1', 'A2', 'A3', 'A4'], ['A4', 'B1', 'B2']];
        const show = () => {
          body.innerHTML = pages.shift().map((it) => '<tr><td>' + it + '<td><button onclick="approve(this)">Approve</button>').join('');
          next.hidden = !pages.length;
        };
        function approve(button) {
          const row = button.closest('tr');
          fetch('/', { method: 'POST', body: 'number=' + row.firstChild.textContent });
          said.textContent = 'Sent ' + row.firstChild.textContent + ', which takes a moment';
          if (row.firstChild.textContent !== 'A4') setTimeout(() => row.remove(), 250);
        }
        next.onclick = () => { said.textContent = 'Page 2'; setTimeout(show, 1500); };
        show();
      </script>`,
    ];
    await openChromium(stage, 'Queue');
    const next = { role: 'push button', name: 'Next' };
    const approve = { action: 'click', target: { role: 'push button', name: 'Approve', near: '{{row.Number}}' } };
    const run = await play(CHROMIUM, [
      {
        action: 'repeat',
        max: 3,
        steps: [
          read(),
          { action: 'each', in: 'rows', as: 'row', steps: [approve] },
          {
            action: 'if',
            when: { target: next },
            steps: [{ action: 'click', target: next }],
            else: [{ action: 'break' }],
          },
        ],
      },
    ]);
    expectPassed(run);
    expect(stage.site.posts.map(({ number }) => number)).toEqual(['A1', 'A2', 'A3', 'A4', 'B1', 'B2']);
  });
});

const LISTED = Array.from({ length: 250 }, (_, n) => ({ Name: `Item ${n}`, Size: `${n * 3}` }));

test('a GTK list is read beyond the rows in sight', async () => {
  const cells = LISTED.flatMap(({ Name, Size }) => [Name, Size]);
  await stage.desktop.open(
    'zenity',
    ['--list', '--title', 'Listed', '--column', 'Name', '--column', 'Size', ...cells],
    /^Listed/,
  );
  const run = await play({ title: 'Listed' }, [read()]);
  expectPassed(run);
  expect(run.outputs.rows).toEqual(LISTED);
});

test('a Qt table that fetches its rows as it is scrolled is read to its end', async () => {
  await stage.desktop.open('/usr/bin/python3', [new URL('fetching-table.py', import.meta.url).pathname], /^Fetching/);
  const run = await play({ title: 'Fetching' }, [read()]);
  expectPassed(run);
  expect([run.outputs.rows.length, run.outputs.rows.at(-1)]).toEqual([600, { Name: 'Item 599', Size: '1797' }]);
});
