import { expect, test } from 'vitest';
import { grow, pointIn } from '../../src/geometry.ts';
import { Progress } from '../../src/progress.ts';
import { controlUnder } from '../../src/record/control-under.ts';
import { snapshotOf } from '../../src/record/element-snapshot.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { inputsOn, play } from '../fake/play.ts';
import { fakeTree } from '../fake/tree.ts';
import { label, line, widget } from '../fake/widgets.ts';

const section = (children = [], more = {}) => widget('section', '', { children, ...more });
const pageWith = (...widgets) => showPage(new FakeDesktop(), 'http://shop.test/', widgets).window;

/** The target that the recorder makes of what lies at a point. */
async function targetAt(window, point) {
  const tree = fakeTree(new Progress(5000), window);
  const element = await controlUnder(tree, point, undefined);
  const snapshot = element && (await snapshotOf(tree, element));
  return snapshot && { ...snapshot.target, ...(await snapshot.surroundings).target };
}

test("a press on a frame over its input is one on the input, but not at the frame's end, where an icon may be", async () => {
  const input = widget('combo box', 'Folder');
  const frame = section([input]);
  const window = pageWith(frame);
  input.box = grow(frame.box, -6);
  const { x, y } = pointIn(frame.box);
  expect(await targetAt(window, { x, y: frame.box.y + 2 })).toMatchObject({ role: 'combo box', name: 'Folder' });
  expect(await targetAt(window, { x: frame.box.x + frame.box.width - 2, y })).toBeUndefined();
});

test.each([
  ['goes by pixels if it holds a hidden tick box, whose label may lie there', false, undefined],
  ['is one on that paragraph if its tick box is on show', true, 'paragraph'],
])('a press on a bare paragraph %s', async (_, showing, role) => {
  const box = widget('check box', 'Gift wrapping', { is: { showing, visible: true } });
  const paragraph = widget('paragraph', '', { children: [box] });
  const window = pageWith(paragraph);
  window.quirks.leavesOutLabels = true;
  box.box = { ...paragraph.box, width: 13 };
  expect((await targetAt(window, pointIn(paragraph.box)))?.role).toBe(role);
});

test('a container that takes the focus like a field is known by its label', async () => {
  const [list, plain] = [section([], { is: { focusable: true } }), section()];
  const window = pageWith(line(label('Carrier'), list), line(label('Note'), plain));
  expect(await targetAt(window, pointIn(list.box))).toMatchObject({ role: 'section', label: 'Carrier' });
  expect(await targetAt(window, pointIn(plain.box))).toBeUndefined();
});

test("a press on a slider's track is one on the slider, whose label stands over the track", async () => {
  const thumb = widget('slider', '', { value: 80 });
  const track = section([thumb]);
  const window = pageWith(label('Highest price'), track);
  thumb.box = { ...track.box, x: track.box.x + 80, width: 20 };
  const target = await targetAt(window, pointIn(track.box, { x: 0.2, y: 0.5 }));
  expect(target).toMatchObject({ role: 'slider', label: 'Highest price' });
});

test.each(['thumb', 'knob'])('a %s that a quick press has brought under the pointer counts', async (part) => {
  const knob = section([]);
  const thumb = widget('slider', 'Budget', { value: 80, children: [knob] });
  const track = section([thumb]);
  const window = pageWith(track);
  thumb.box = { ...track.box, width: 20 };
  knob.box = thumb.box;
  const tree = fakeTree(new Progress(5000), window);
  tree.byId(track.id).childAt = async () => tree.byId({ thumb, knob }[part].id);
  expect((await controlUnder(tree, pointIn(track.box, { x: 0.8, y: 0.5 }), undefined)).id).toBe(thumb.id);
});

test('a press on the knob that a page draws inside a slider is one on the slider', async () => {
  const knob = section([]);
  const window = pageWith(widget('slider', 'Budget', { value: 80, children: [knob] }));
  expect(await targetAt(window, pointIn(knob.box))).toMatchObject({ role: 'slider', name: 'Budget' });
});

test.each([
  ['is not tied to its neighbour by the choice that its list shows', 'combo box', undefined],
  ['is tied to its neighbour by a twin elsewhere', 'section', ['Sick leave']],
])('an option %s', async (_, role, near) => {
  const option = widget('static', 'Study leave');
  const shown = widget(role, '', { children: [widget('static', 'Study leave')] });
  const window = pageWith(shown, section([option, widget('static', 'Sick leave')]));
  expect((await targetAt(window, pointIn(option.box))).near).toEqual(near);
});

test("an item that claims the place of its menu's title is not taken for the target", async () => {
  const menu = widget('menu', 'Themes', { children: [widget('menu', 'Audio')] });
  const window = new FakeDesktop().show('Main', [widget('menu bar', '', { children: [menu] })]);
  expect((await targetAt(window, pointIn(menu.box))).name).toBe('Themes');
});

test('a list that a page names after its choice is known by its label', async () => {
  const list = widget('combo box', 'Pick one', { text: 'Pick one' });
  const target = await targetAt(pageWith(line(label('Article'), list)), pointIn(list.box));
  expect([target.name, target.label]).toEqual([undefined, 'Article']);
});

test('a rich-text area is a target, without the class that tells that it is empty', async () => {
  const editor = section([], { is: { editable: true }, attributes: { tag: 'div', class: 'editor editor-blank' } });
  const target = await targetAt(pageWith(editor), pointIn(editor.box));
  expect(target).toMatchObject({ role: 'section', dom: { class: 'editor' } });
});

test("a press after the choices of a list with several is one on its input, which has the list's label", async () => {
  const [choice, input] = [widget('list item', 'Fragile'), widget('entry')];
  const choices = widget('list', '', { children: [choice, input], across: true });
  const window = pageWith(line(label('Handling'), widget('combo box', '', { children: [choices] })));
  const [after, before] = [pointIn(input.box), pointIn(choice.box, { x: 0.9, y: 0.5 })];
  choice.box.width = 40;
  input.box.width = 10;
  expect(await targetAt(window, after)).toMatchObject({ role: 'entry', label: 'Handling' });
  expect(await targetAt(window, before)).toBeUndefined();
});

test("a press beside a row of a page's tree is not one on the whole tree, but a press under its rows is", async () => {
  const item = widget('tree item', 'Food');
  const tree = widget('tree', '', { children: [item] });
  const window = pageWith(tree);
  const { x, y } = tree.box;
  item.box = { x: x + 24, y, width: 60, height: 12 };
  expect(await targetAt(window, { x: x + 10, y: y + 6 })).toBeUndefined();
  expect(await targetAt(window, { x: x + 10, y: y + 18 })).toMatchObject({ role: 'tree' });
});

test.each([
  ['lies over', false, undefined],
  ['is typed in', true, ['Sick leave']],
])('whether an option has a twin in the text that %s an input', async (_, isTyped, near) => {
  const [option, shown] = [widget('static', 'Study leave'), widget('static', 'Study leave')];
  const input = widget('entry', 'Kind', { children: isTyped ? [shown] : [] });
  const options = section([option, widget('static', 'Sick leave')]);
  const window = pageWith(section(isTyped ? [input] : [input, shown]), options);
  shown.box = input.box;
  expect((await targetAt(window, pointIn(option.box))).near).toEqual(near);
});

test("a press on the item around an icon's link is one on the link", async () => {
  const link = widget('link', 'Choose');
  const item = widget('list item', '', { children: [link] });
  const window = pageWith(item);
  item.box = { ...item.box, width: 22 };
  link.box = { ...item.box, width: 4 };
  expect(await targetAt(window, pointIn(item.box))).toMatchObject({ role: 'link', name: 'Choose' });
});

test.each([
  [false, undefined],
  [true, 'Rating'],
])(
  'a press in a part that a page calls a text box, and whose focusable state is %s, is one on %s',
  async (focusable, name) => {
    const part = widget('entry', 'Rating', { attributes: { tag: 'div' }, is: { focusable } });
    expect((await targetAt(pageWith(part), pointIn(part.box)))?.name).toBe(name);
  },
);

test.each([
  ['Newsletter', 'check box'],
  ['Something else', 'label'],
])('a press on a label that is not tied to the tick box "%s" beside it is one on a %s', async (name, role) => {
  const words = widget('label', '', { text: 'Newsletter' });
  const window = pageWith(line(widget('check box', name), words));
  expect(await targetAt(window, pointIn(words.box))).toMatchObject({ role });
});

test('a press in a menu that Swing draws inside its window is not one on the control below it', async () => {
  const [item, below] = [widget('menu item', 'Add circuit'), widget('push button', 'Simulate')];
  const menu = widget('menu', 'Project', { children: [item], is: { selected: true } });
  const layers = widget('layered pane', '', {
    children: [section([below]), widget('menu bar', '', { children: [menu] })],
  });
  const window = new FakeDesktop().show('Main', [layers]);
  window.quirks.frameHitTestIsWrong = true;
  item.box = below.box;
  expect(await targetAt(window, pointIn(item.box))).toBeUndefined();
  menu.is.selected = false;
  expect(await targetAt(window, pointIn(item.box))).toMatchObject({ name: 'Simulate' });
});

test('nor is such an item pressed at the place that the tree gives for it', async () => {
  const desktop = new FakeDesktop();
  const menu = widget('menu', 'Project', { children: [widget('menu item', 'Add circuit')], is: { selected: true } });
  const { info, quirks } = desktop.show('Main', [menu]);
  const window = { class: info.class, title: info.title };
  const step = { action: 'click', id: 'a', window, target: { role: 'menu item', name: 'Add circuit' } };
  quirks.misplacesItemsInWindow = true;
  await play(desktop, [step], { stepTimeoutMs: 2000 });
  expect(inputsOn(desktop)).toEqual([]);
  quirks.misplacesItemsInWindow = false;
  await play(desktop, [step], { stepTimeoutMs: 2000 });
  expect(inputsOn(desktop)).toHaveLength(1);
});
