// A run passes only when the app shows what the demonstration achieved.
import { expect, test } from 'vitest';
import { expectFailed, expectPassed, openChromium, useStage, visit } from './stage.ts';

const stage = useStage();
const BRIEF = { stepTimeoutMs: 3000 };

test('an order passes when it is confirmed, and not when it is refused, ignored or answered with an alert', async () => {
  const { product, person, site } = stage;
  const page = (answer: string, preset = '') => [
    'Orders',
    `<label>Crates <input id="crates" value="${preset}"></label>
    <button onclick="said.textContent = 'Sending…'; setTimeout(() => { ${answer} }, 700)">Order</button><p id="said"></p>`,
  ];
  const confirm = (number: number) =>
    `said.textContent = 'Order ${number} for ' + crates.value + ' crates was placed.'`;
  site.pages['/'] = page(confirm(17));
  await openChromium(stage, 'Orders');
  const task = await product.learn(
    async () => {
      await person.click({ role: 'entry', name: 'Crates' });
      await person.type('120');
      await person.click({ role: 'push button', name: 'Order' });
      await person.see({ name: /was placed/ });
    },
    { params: { crates: '120' } },
  );
  expect(task.steps.at(-1)).toMatchObject({ appears: 'Order # for {{crates}} crates was placed.', learned: true });
  const playOn = async (shown, options = {}) => {
    await visit(stage, shown);
    return product.play(task, { params: { crates: '350' }, ...options });
  };

  expectPassed(await playOn(page(confirm(4711), '1')));
  await person.see({ name: 'Order 4711 for 350 crates was placed.' });
  const refused = await playOn(page("said.textContent = 'Lager leer'"), BRIEF);
  expectFailed(refused, 'expectation_failed');
  expect(refused.error.message).toContain('Lager leer');
  expectFailed(await playOn(page("said.textContent = ''"), BRIEF), 'expectation_failed');
  expectFailed(await playOn(page("crates.setAttribute('aria-invalid', true)"), BRIEF), 'app_complained');
  expectFailed(await playOn(page("alert('Nein')"), BRIEF), 'unexpected_dialog');
});

const LEDGER = `import gi, os, sys
gi.require_version('Gtk', '3.0')
from gi.repository import Gtk
rows = Gtk.ListStore(str, str)
for name in sys.argv[2:]: rows.append([name, '5'])
def edited(_, path, text):
    rows[path][1] = text
def save(_):
    if sys.argv[1] == 'crash': os.abort()
    open('stock', 'w').write(' '.join(':'.join(row) for row in rows))
count = Gtk.CellRendererText(editable=True)
count.connect('edited', edited)
view = Gtk.TreeView(model=rows)
view.append_column(Gtk.TreeViewColumn('Article', Gtk.CellRendererText(), text=0))
view.append_column(Gtk.TreeViewColumn('Count', count, text=1))
button = Gtk.Button(label='Store')
button.connect('clicked', save)
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
box.pack_start(view, True, True, 0)
box.add(button)
Gtk.Window(title='Ledger', child=box).show_all()
Gtk.main()`;

test('a cell is followed to its row, a row that is gone stops the run, and so does a crash at the end', async () => {
  const { desktop, product, person } = stage;
  const open = async (...args: string[]) => {
    await desktop.closeApps();
    desktop.write('stock', '');
    await desktop.open(
      '/usr/bin/python3',
      [desktop.write('ledger.py', LEDGER), ...args],
      /^Ledger/,
      [200, 150, 400, 300],
    );
    await person.see({ role: 'push button', name: 'Store' });
  };
  await open('well', 'Nails', 'Glue', 'Tape');
  const task = await product.learn(async () => {
    await person.click({ role: 'table cell', name: '5', near: { name: 'Glue' } });
    await person.press('Return');
    await person.type('42');
    await person.press('Return');
    await person.click({ role: 'push button', name: 'Store' });
  });
  expect(desktop.read('stock')).toBe('Nails:5 Glue:42 Tape:5');
  expect(task.steps.at(-1)).toMatchObject({ file: '~/stock', changed: true });

  await open('well', 'Tape', 'Nails', 'Glue');
  expectPassed(await product.play(task));
  expect(desktop.read('stock')).toBe('Tape:5 Nails:5 Glue:42');
  await open('well', 'Nails', 'Glue gun', 'Tape');
  expectFailed(await product.play(task, BRIEF), 'target_not_found');
  await open('crash', 'Nails', 'Glue', 'Tape');
  expectFailed(await product.play(task, BRIEF), 'app_crashed');
});
