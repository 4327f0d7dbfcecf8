import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { firefoxProfile, prepareOffice } from '../support/apps.ts';
import { until } from '../support/wait.ts';
import { descriptions, expectPassed, useStage } from './stage.ts';

const stage = useStage();
const byTree = (run) =>
  expect(new Set(run.steps.map((step) => step.locator).filter(Boolean))).toEqual(new Set(['atspi']));

test('GTK 4: a nameless field and a tab of the widget factory', async () => {
  const { desktop, product, person } = stage;
  const open = async () => {
    desktop.launch('gtk4-widget-factory', [], { GSK_RENDERER: 'cairo' });
    return (await desktop.place(/Widget Factory/)).box;
  };
  const box = await open();
  // GTK 4 gives positions within its window, and says of the window alone that it is showing.
  const task = await product.learn(
    async () => {
      await person.click({ x: box.x + 200, y: box.y + 254 });
      await person.press('ctrl+a');
      await person.type('first');
      await person.press('ctrl+a', 'ctrl+c');
      await person.click({ x: box.x + box.width / 2, y: box.y + 27 });
    },
    { params: { word: 'first' } },
  );
  expect(descriptions(task).at(-1)).toBe('Click the "Page 2" tab');
  await desktop.closeApps();
  await open();
  const run = await product.play(task, { params: { word: 'zweite Größe' } });
  expectPassed(run);
  byTree(run);
  expect(run.proof).toBe('state');
  expect(await desktop.run('xclip', '-o', '-selection', 'clipboard')).toBe('zweite Größe');
});

test('Qt: typing, a menu and a file dialog in FeatherPad', async () => {
  const { desktop, product, person } = stage;
  const path = desktop.write('qt.txt', '');
  await desktop.open('featherpad', ['--standalone', path], /qt\.txt/, [100, 80, 800, 520]);
  const task = await product.learn(
    async () => {
      await person.click({ x: 500, y: 400 });
      await person.type('from Qt');
      await person.click({ role: 'menu item', name: 'File' });
      await person.click({ role: 'menu item', name: 'Save As' });
      await desktop.window(/^Save as/i);
      await person.see({ role: 'push button', name: 'Save' });
      await person.press('ctrl+a');
      await person.type('copy.txt');
      await person.click({ role: 'push button', name: 'Save', near: { name: 'Cancel' } });
      await until('the copy', () => desktop.read('copy.txt'));
    },
    { params: { text: 'from Qt', file: 'copy.txt' } },
  );
  await desktop.closeApps();
  const run = await product.play(task, { params: { text: 'ça va', file: 'other.txt' } });
  expectPassed(run);
  byTree(run);
  expect(desktop.read('other.txt')?.trim()).toBe('ça va');
});

test('Firefox: a form, with a box ticked by its label and the row of a button chosen by a parameter', async () => {
  const { desktop, product, person, site } = stage;
  const rows = ['Alder', 'Birch', 'Cedar'].map(
    (it) => `<tr><td>${it}<td><button name="to" value="${it}">Send</button>`,
  );
  site.pages['/'] = [
    'Post',
    `<form method="post"><p><label>Note <input name="note" autocomplete="off"></label> <label><input type="checkbox" name="urgent"> Send it today</label></p><table>${rows.join('')}</table></form>`,
  ];
  const profile = firefoxProfile(desktop, site.url);
  desktop.launch('firefox-esr', ['--profile', profile, `${site.url}/`], { GNOME_ACCESSIBILITY: '1' });
  await desktop.place(/^Post/, [60, 40, 1000, 700]);
  const task = await product.learn(
    async () => {
      await person.click({ role: 'entry', name: 'Note' });
      await person.type('hello');
      await person.click({ role: 'label', name: 'Send it today' });
      await person.click({ role: 'push button', name: 'Send', near: { name: 'Birch' } });
      await desktop.window(/^Received/);
    },
    { params: { note: 'hello', to: 'Birch' } },
  );
  await desktop.closeApps();
  site.pages['/'][1] = site.pages['/'][1].replace('name="urgent"', 'name="urgent" checked');
  const run = await product.play(task, { params: { note: 'olá', to: 'Cedar' }, stepTimeoutMs: 60_000 });
  expectPassed(run);
  byTree(run);
  expect(site.posts).toEqual([
    { note: 'hello', urgent: 'on', to: 'Birch' },
    { note: 'olá', urgent: 'on', to: 'Cedar' },
  ]);
});

test('LibreOffice Calc: a cell is filled and the sheet saved', async () => {
  const { desktop, product, person } = stage;
  const sheet = `<?xml version="1.0"?><office:document office:mimetype="application/vnd.oasis.opendocument.spreadsheet"
    xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0">
    <office:body><office:spreadsheet><table:table table:name="Sheet1"><table:table-column/><table:table-row><table:table-cell/></table:table-row>
    </table:table></office:spreadsheet></office:body></office:document>`;
  prepareOffice(desktop);
  const path = desktop.write('sums.fods', sheet);
  const open = (box) => desktop.open('soffice', ['--norestore', '--nologo', path], /^sums/, box);
  const { box } = await open([40, 40, 1100, 700]);
  await person.see({ role: 'table' });
  const task = await product.learn(
    async () => {
      await person.click({ x: box.x + 330, y: box.y + 325 });
      await person.type('4711');
      await person.press('Return', 'ctrl+s');
      await until('the saved sheet', () => desktop.read('sums.fods')?.includes('4711'));
    },
    { params: { amount: '4711' } },
  );
  const rows = () => /<table:table .*<\/table:table>/s.exec(readFileSync(path, 'utf8'))?.[0];
  const recorded = rows();
  expect(descriptions(task)[1]).toBe('Click the "D10" item');
  expect(recorded).toContain('number-rows-repeated="9"');
  await desktop.closeApps();
  desktop.write('sums.fods', sheet);
  await open([200, 120, 900, 620]);
  const run = await product.play(task, { params: { amount: '815' } });
  expectPassed(run);
  byTree(run);
  await until('the saved sheet', () => rows()?.includes('815'));
  expect(rows()).toBe(recorded?.replaceAll('4711', '815'));
});

test("GTK 4: a click in one of two windows is not named after its twin's button", async () => {
  const { desktop, product, person } = stage;
  const app = desktop.write(
    'twins.py',
    `import gi
gi.require_version('Gtk', '4.0')
from gi.repository import GLib, Gtk
def pressed(button):
    with open('presses.txt', 'a') as file:
        print(button.get_label(), file=file)
    button.get_root().set_child(Gtk.Label(label='Done'))
for words in (['Approve', 'Reject'], ['Reject', 'Approve']):
    window, box = Gtk.Window(title='Claims', default_width=400, default_height=200), Gtk.Box(spacing=40, valign=Gtk.Align.CENTER, homogeneous=True)
    for word in words:
        button = Gtk.Button(label=word)
        button.connect('clicked', pressed)
        box.append(button)
    window.set_child(box)
    window.present()
GLib.MainLoop().run()`,
  );
  desktop.launch('/usr/bin/python3', [app], { GSK_RENDERER: 'cairo' });
  const [clicked, active] = await until('both windows', async () => {
    const windows = await desktop.windows();
    return windows.length === 2 && windows.toSorted((a, b) => a.id - b.id);
  });
  await until('the twins to lie side by side', async () => {
    for (const [i, { id }] of [clicked, active].entries())
      await desktop.run('wmctrl', '-ir', id, '-e', `0,${50 + 600 * i},100,-1,-1`);
    await desktop.run('wmctrl', '-ia', active.id);
    const [left, right] = [await desktop.boxOf(clicked.id), await desktop.boxOf(active.id)];
    return left.x < 100 && right.x > 600 && (await desktop.activeWindow()) === active.id;
  });
  const box = await desktop.boxOf(clicked.id);
  const task = await product.learn(() => person.click({ x: box.x + box.width / 4, y: box.y + box.height / 2 }));
  expect(desktop.read('presses.txt')).toBe('Approve\n');
  const [click] = task.steps.filter(({ action }) => action === 'click');
  expect(['Approve', undefined]).toContain(click.target.name);
});
