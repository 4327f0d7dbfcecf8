import { expect, test } from 'vitest';
import { expectFailed, expectPassed, handWritten, openChromium, useStage } from './stage.ts';

const stage = useStage();

const TREES = 'Alder Ash Aspen Beech Birch Cedar Cherry Elm Hazel Larch Maple Pine Rowan Spruce Walnut Willow'.split(
  ' ',
);
const NAMES = ['North', 'South', 'East', 'West'].flatMap((side) => TREES.map((tree) => `${tree} ${side}`));

const PICKER = `import pathlib, sys, tkinter as tk
root = tk.Tk(className='Picker'); root.title('Picker'); root.option_add('*Font', '{DejaVu Sans} 11')
names = tk.Listbox(); names.insert(0, *sys.argv[1:]); names.place(x=20, y=20, width=240, height=260)
note = lambda name, text: (pathlib.Path.home() / '..' / name).write_text(text)
names.bind('<<ListboxSelect>>', lambda _: note('picked', names.selection_get()))
amount = tk.Scale(to=99, command=lambda value: note('amount', value)); amount.place(x=300, y=20, height=260)
for button, by in (('<4>', -1), ('<5>', 1)): amount.bind(button, lambda _, by=by: amount.set(amount.get() + by))
root.mainloop()`;

const openPicker = async () => {
  await stage.desktop.closeApps();
  return (await stage.desktop.open('/usr/bin/python3', ['-c', PICKER, ...NAMES], /^Picker/, [200, 200, 400, 300])).box;
};

const scrollThenClick = (x: number, name: string) => [
  { action: 'window', class: 'Picker' },
  { action: 'scroll', direction: 'down', amount: 3, target: { box: { x, y: 100, width: 10, height: 10 } } },
  { action: 'click', target: { name } },
];

test.each(['Walnut West', 'Ash North'])('a list with no tree is scrolled on, or back, to %s', async (name) => {
  await openPicker();
  expectPassed(await stage.product.play(await handWritten(stage, scrollThenClick(100, name))));
  expect(stage.desktop.read('../picked')).toBe(name);
});

test('a search does not leave a slider turned', async () => {
  await openPicker();
  const task = await handWritten(stage, scrollThenClick(325, 'Walnut West'));
  expectFailed(await stage.product.play(task, { stepTimeoutMs: 8000 }), 'target_not_found');
  expect(stage.desktop.read('../amount')).toBe('3');
});

test('a page that draws only the rows in sight is scrolled to the row that a parameter names', async () => {
  const { desktop, product, person, site } = stage;
  await desktop.closeApps();
  site.pages['/'] = [
    'Woods',
    `<form method="post"><div id="pane" style="height:400px;width:500px;overflow:auto"><div id="rows" style="position:relative;height:${40 * NAMES.length}px"></div></div></form>
    <script>const names = ${JSON.stringify(NAMES)};
    (pane.onscroll = () => {
      const first = Math.floor(pane.scrollTop / 40);
      rows.innerHTML = names.slice(first, first + 11).map((it, i) => '<button name="wood" value="' + it + '" style="position:absolute;top:' + 40 * (first + i) + 'px">' + it + '</button>').join('');
    })()</script>`,
  ];
  await openChromium(stage, 'Woods');
  const task = await product.learn(
    async () => {
      const { x, y } = await person.see({ role: 'push button', name: 'Birch North' });
      await person.scroll({ x: x + 300, y }, 'down', 3);
      await person.click({ role: 'push button', name: 'Willow North' });
    },
    { params: { wood: 'Willow North' } },
  );
  await desktop.closeApps();
  await openChromium(stage, 'Woods');
  expectPassed(await product.play(task, { params: { wood: 'Pine West' } }));
  expect(site.posts).toEqual([{ wood: 'Willow North' }, { wood: 'Pine West' }]);
});

const WIDE_TREE = `import pathlib
from PyQt5.QtWidgets import QApplication, QMainWindow, QTreeWidget, QTreeWidgetItem
app = QApplication(['Ledger']); window = QMainWindow(); window.setWindowTitle('Ledger')
tree = QTreeWidget(); window.setCentralWidget(tree)
headers = ['Name', 'Town', 'Plot', 'Year', 'Size']
tree.setHeaderLabels(headers); tree.header().setDefaultSectionSize(200); tree.header().setSectionsClickable(True)
for row in range(30): QTreeWidgetItem(tree, [f'{it} {row}' for it in headers])
def note(text):
    with open(pathlib.Path.home() / '../pressed', 'a') as file: file.write(text + '\\n')
tree.header().sectionClicked.connect(lambda it: note(headers[it]))
tree.itemClicked.connect(lambda item, column: note(item.text(column)))
window.show(); app.exec()`;

test('a Qt table that scrolls sideways gets no press on its scroll bar or on another header', async () => {
  const { desktop, product } = stage;
  await desktop.open('/usr/bin/python3', ['-c', WIDE_TREE], /^Ledger/, [200, 200, 450, 144]);
  const cells = [4, 5, 6, 7, 8].map((row) => ({ role: 'table cell', name: `Town ${row}` }));
  const headers = ['Year', 'Town'].map((name) => ({ role: 'table column header', name }));
  const targets = [...cells, { role: 'table cell', name: 'Size 8' }, ...headers];
  const steps = targets.map((target) => ({ action: 'click', target, effect: {} }));
  const task = await product.create({ name: 'Ledger', steps: [{ action: 'window', title: 'Ledger' }, ...steps] });
  expectPassed(await product.play(task, { stepTimeoutMs: 8000 }));
  await expect.poll(() => desktop.read('../pressed').trim().split('\n')).toEqual(targets.map(({ name }) => name));
});
