// Controls that have no words, or no place on the screen, in real toolkits.
import { expect, test } from 'vitest';
import { descriptions, expectPassed, handWritten, useStage } from './stage.ts';

const stage = useStage();

const NOTE = `import pathlib, sys
def note(text):
    with open(pathlib.Path.home() / '../noted', 'a') as file: file.write(f'{text}\\n')
`;
const gtk3 = (body: string) => `${NOTE}import gi; gi.require_version('Gtk', '3.0')
from gi.repository import Gtk
window = Gtk.Window(title='Sample'); box = Gtk.VBox(); window.add(box)
${body}
window.show_all(); Gtk.main()`;

async function open(script: string, ...args: string[]) {
  await stage.desktop.closeApps();
  stage.desktop.write('../noted', '');
  return (await stage.desktop.open('/usr/bin/python3', ['-c', script, ...args], /^Sample/, [200, 200, 300, 240])).box;
}

const expectNoted = (text: string) => expect.poll(() => stage.desktop.read('../noted').trim()).toBe(text);

test('a patch of a palette is found by its colour after the palette was reordered', async () => {
  const palette = gtk3(`for colour in sys.argv[1:]:
    patch = Gtk.Button(); patch.connect('clicked', lambda _, it=colour: note(it)); box.add(patch)
    style = Gtk.CssProvider(); style.load_from_data(f'* {{ background: {colour} }}'.encode())
    patch.get_style_context().add_provider(style, 800)`);
  const { x, y } = await open(palette, '#cc3333', '#3366cc', '#33aa55');
  const task = await stage.product.learn(() => stage.person.click({ x: x + 150, y: y + 120 }));
  expect(descriptions(task)).toContain('Click the button of the colour #3366cc');
  await open(palette, '#33aa55', '#cc3333', '#3366cc');
  expectPassed(await stage.product.play(task));
  await expectNoted('#3366cc');
});

test('a tab beyond the end of its row is reached', async () => {
  await open(
    gtk3(`tabs = Gtk.Notebook(scrollable=True); box.add(tabs)
for i in range(12): tabs.append_page(Gtk.Label(label='Text'), Gtk.Label(label=f'Chapter {i}'))
tabs.connect('switch-page', lambda _, page, i: i and note(i))`),
  );
  const click = {
    action: 'click',
    target: { role: 'page tab', name: 'Chapter 9' },
    effect: { state: { selected: true } },
  };
  expectPassed(await stage.product.play(await handWritten(stage, [{ action: 'window', title: 'Sample' }, click])));
  await expectNoted('9');
});

test('scrolling to a button turns none of the spin buttons that fill its pane', async () => {
  await open(
    gtk3(`pane = Gtk.ScrolledWindow(overlay_scrolling=False); rows = Gtk.VBox(); pane.add(rows); box.add(pane)
for i in range(30):
    spin = Gtk.SpinButton.new_with_range(-99, 99, 1); spin.connect('value-changed', lambda _: note('turned')); rows.add(spin)
done = Gtk.Button(label='Done'); done.connect('clicked', lambda _: note('done')); rows.add(done)`),
  );
  const steps = [
    { action: 'window', title: 'Sample' },
    { action: 'scroll', direction: 'down', target: { role: 'scroll pane' } },
    { action: 'click', target: { role: 'push button', name: 'Done' }, effect: {} },
  ];
  expectPassed(await stage.product.play(await handWritten(stage, steps)));
  await expectNoted('done');
});

test('a header of a Qt table with no rows is recorded by its name', async () => {
  const tree = `${NOTE}from PyQt5.QtWidgets import QApplication, QMainWindow, QTreeWidget
app = QApplication(['Sample']); window = QMainWindow(); window.setWindowTitle('Sample')
tree = QTreeWidget(); window.setCentralWidget(tree); tree.setHeaderLabels(sys.argv[1:])
tree.header().setSectionsClickable(True); tree.header().sectionClicked.connect(lambda it: note(sys.argv[1 + it]))
window.show(); app.exec()`;
  const { x, y } = await open(tree, 'Name', 'Town');
  const task = await stage.product.learn(() => stage.person.click({ x: x + 150, y: y + 10 }));
  expect(descriptions(task)).toContain('Click the "Town" column header');
  await open(tree, 'Town', 'Name');
  expectPassed(await stage.product.play(task));
  await expectNoted('Town');
});

test('a dialog with a class of its own is the recorded effect of the last press', async () => {
  const app = `import tkinter as tk
root = tk.Tk(className='Sample'); root.title('Sample'); root.option_add('*Font', '{DejaVu Sans} 11')
def report():
    dialog = tk.Toplevel(class_='Report'); dialog.title('Report'); dialog.transient(root)
tk.Button(text='Show report', command=report).place(x=60, y=60, width=160, height=40)
root.mainloop()`;
  const { x, y } = await open(app);
  const task = await stage.product.learn(async () => {
    await stage.person.click({ x: x + 140, y: y + 80 });
    await stage.desktop.window(/^Report/);
  });
  expect(task.steps[1].effect.opened).toMatchObject({ class: 'Report' });
  await open(app);
  expectPassed(await stage.product.play(task));
});

test('a button of a popover that lies over a drawing is not taken to be covered', async () => {
  await open(
    gtk3(`menu = Gtk.MenuButton(label='More'); box.pack_start(menu, False, False, 0); box.add(Gtk.DrawingArea())
item = Gtk.Button(label='Settings'); item.connect('clicked', lambda _: note('settings')); item.show()
popover = Gtk.Popover(); popover.add(item); menu.set_popover(popover)`),
  );
  const clicks = ['More', 'Settings'].map((name) => ({ action: 'click', target: { name }, effect: {} }));
  expectPassed(await stage.product.play(await handWritten(stage, [{ action: 'window', title: 'Sample' }, ...clicks])));
  await expectNoted('settings');
});
