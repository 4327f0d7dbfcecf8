import { expect, test } from 'vitest';
import { contains } from '../../src/geometry.ts';
import { atspiLocator } from '../../src/locate/atspi/locator.ts';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { inputsOn, play } from '../fake/play.ts';
import { button, checkBox, field, label, line, row, widget } from '../fake/widgets.ts';

const BRIEF = { stepTimeoutMs: 4000 };

function showing(...widgets) {
  const desktop = new FakeDesktop();
  desktop.show('Main', widgets);
  return desktop;
}

test('a named button is not pressed in place of a nameless one that is gone', async () => {
  const icon = button('');
  const task = await demonstrate(showing(line(button('Edit'), icon)), (person) => person.click(icon));
  const desktop = showing(line(button('Edit')));
  expect((await play(desktop, task, BRIEF)).code).toBe('target_not_found');
  expect(inputsOn(desktop)).toEqual([]);
});

test('the only field with no label is known by that, and no labelled one stands in for it', async () => {
  const [bare, again] = [field(''), field('')];
  const task = await demonstrate(showing(bare, label('Name'), field('')), (person) => person.click(bare));
  const desktop = showing(again, label('Name'), field('Town'));
  expect((await play(desktop, task, BRIEF)).error).toBeNull();
  expect(desktop.received.map((it) => it.widget)).toEqual([again]);
  expect((await play(showing(label('Name'), field('')), task, BRIEF)).code).toBe('target_not_found');
});

test('a field that is named after its group is known by its own label', async () => {
  const price = field('Order');
  const rows = [label('Count'), field('Order'), label('Price'), price];
  const task = await demonstrate(showing(widget('panel', 'Order', { children: rows })), (person) =>
    person.click(price),
  );
  expect(task.steps[1].description).toBe('Click the "Price" field');
});

test('a control that is alone in its group keeps the title of the group as its name', async () => {
  const price = field('Price');
  const group = widget('panel', 'Price', { children: [widget('filler'), price] });
  const task = await demonstrate(showing(group), (person) => person.click(price));
  expect(task.steps[1].description).toBe('Click the "Price" field');
});

test('a nameless field is told from the named one whose label it has borrowed', async () => {
  const form = (amount) => showing(line(label('City'), field('City'), amount));
  const [amount, again] = [field(''), field('')];
  const task = await demonstrate(form(amount), (person) => person.click(amount));
  const desktop = form(again);
  expect((await play(desktop, task, BRIEF)).error).toBeNull();
  expect(desktop.received.map((it) => it.widget)).toEqual([again]);
});

const pane = (text = '') => widget('text', '', { text, is: { multiLine: true } });
const column = (file: string, text) => widget('filler', '', { children: [button(file), text] });

test('a pane of text is known by the button over it, wherever its column is', async () => {
  const [recorded, again] = [pane(), pane()];
  const task = await demonstrate(showing(line(column('old.txt', pane()), column('new.txt', recorded))), (person) =>
    person.click(recorded),
  );
  const swapped = showing(line(column('new.txt', again), column('old.txt', pane())));
  expect((await play(swapped, task, BRIEF)).error).toBeNull();
  expect(swapped.received.map((it) => it.widget)).toEqual([again]);
  expect((await play(showing(column('old.txt', pane())), task, BRIEF)).code).toBe('target_not_found');
});

test('panes that differ only in their text stop the run, and are not left to their pictures', async () => {
  const recorded = pane('two');
  const task = await demonstrate(showing(line(pane('one'), recorded)), (person) => person.click(recorded));
  expect(task.steps[1].warning).toContain('nothing tells its target from another');
  expect((await play(showing(line(pane('two'), pane('one'))), task, BRIEF)).code).toBe('target_ambiguous');
});

test('what an editor draws of the typing is not taken for the label of its hidden field', async () => {
  const [drawn, input] = [label(''), field('')];
  Object.defineProperty(drawn, 'name', { get: () => input.text });
  const desktop = showing(line(drawn, input));
  const task = await demonstrate(desktop, async (person) => {
    await person.click(input);
    const typed = person.type('Faster');
    input.text = 'F';
    await typed;
  });
  expect(task.steps[2].target).toMatchObject({ role: 'entry' });
  expect(task.steps[2].target.label).toBeUndefined();
});

test('a nameless row that is pressed beside its words is known by them', async () => {
  const sidebar = (...names: string[]) => {
    const rows = names.map((name) => widget('list item', '', { children: [label(name)] }));
    const desktop = showing(widget('list box', '', { children: rows }));
    for (const [it] of rows.map(({ children }) => children)) it.box = { ...it.box, width: 20 };
    return { desktop, rows };
  };
  const { desktop, rows } = sidebar('Identity', 'Address');
  const { target } = (await demonstrate(desktop, (person) => person.click(rows[1]))).steps[1];
  expect(target).toMatchObject({ role: 'list item', near: ['Address'] });

  const steps = [{ action: 'hover', target }];
  const swapped = sidebar('Address', 'Identity');
  expect((await play(swapped.desktop, steps, BRIEF)).error).toBeNull();
  expect(contains(swapped.rows[0].box, await swapped.desktop.person.position())).toBe(true);
  expect((await play(sidebar('Identity').desktop, steps, BRIEF)).code).toBe('target_not_found');
});

test('nameless rows with the same words are not left to their pictures', async () => {
  const rows = [0, 1].map(() => widget('list item', '', { children: [label('Choose')] }));
  const desktop = showing(widget('list box', '', { children: rows }));
  for (const [it] of rows.map(({ children }) => children)) it.box = { ...it.box, width: 20 };
  const { target, warning } = (await demonstrate(desktop, (person) => person.click(rows[0]))).steps[1];
  expect([target.byPicture, warning]).toEqual([undefined, expect.stringContaining('nothing tells its target')]);
});

test('once a lone icon has a twin, its picture is sought only on those two', async () => {
  const icon = button('');
  const task = await demonstrate(showing(icon), (person) => person.click(icon));
  const icons = [button(''), button('')];
  let twinBoxes = [];
  const image = {
    name: 'image',
    async locate(_, search) {
      twinBoxes = search.twinBoxes;
      return { kind: 'blind', note: 'it is not there' };
    },
  };
  await play(showing(line(...icons)), task, { ...BRIEF, locators: [atspiLocator(), image] });
  expect(twinBoxes).toEqual(icons.map(({ box }) => box));
});

function scrolled(heading: string) {
  // The fake tree makes a box as wide as a cell, so a bar needs this much to stand upright.
  const track = widget('filler', '', { children: Array.from({ length: 4 }, () => widget('filler')) });
  const [up, down] = [button(''), button('')];
  const bar = widget('scroll bar', '', { children: [up, track, down] });
  return {
    down,
    pane: widget('panel', '', { children: [label(heading), widget('scroll pane', '', { children: [bar] })] }),
  };
}

test("a scroll bar's arrow is known by its direction and its pane, and no other button stands in for it", async () => {
  const [recorded, again] = [scrolled('Suffixes'), scrolled('Suffixes')];
  const task = await demonstrate(showing(line(scrolled('Prefixes').pane, recorded.pane)), (person) =>
    person.click(recorded.down),
  );
  expect(task.steps[1].description).toBe(`Click the scroll bar's down arrow near "Suffixes"`);
  const swapped = showing(line(again.pane, scrolled('Prefixes').pane));
  expect((await play(swapped, task, BRIEF)).error).toBeNull();
  expect(swapped.received.map((it) => it.widget)).toEqual([again.down]);

  Object.assign(task.steps[1].target, { arrow: undefined, near: undefined });
  const withIcon = showing(button(''));
  expect((await play(withIcon, task, BRIEF)).code).toBe('target_not_found');
  expect(inputsOn(withIcon)).toEqual([]);
});

test("the rows that a scroll bar's arrow brings into sight are no outcome", async () => {
  const { pane, down } = scrolled('Suffixes');
  down.onPress = () => pane.children.push(label('Works'));
  const { steps } = await demonstrate(showing(pane), (person) => person.click(down).then(() => person.wait(3000)));
  expect(steps.map(({ action }) => action)).toEqual(['window', 'click']);
});

test('a field with no words is known by its hint, and a twin with another hint does not stand in for it', async () => {
  const hinted = (hint: string) => field('', '', { attributes: { 'placeholder-text': hint } });
  const [recorded, again] = [hinted('Age'), hinted('Age')];
  const task = await demonstrate(showing(line(hinted('Name'), recorded)), (person) => person.click(recorded));
  expect(task.steps[1].description).toBe('Click the "Age" field');
  const swapped = showing(line(again, hinted('Name')));
  expect((await play(swapped, task, BRIEF)).error).toBeNull();
  expect(swapped.received.map((it) => it.widget)).toEqual([again]);
  expect((await play(showing(hinted('Name')), task, BRIEF)).code).toBe('target_not_found');
});

test('a pane of text beside the fields of a form does not rival the one whose label it is level with', async () => {
  const form = () => {
    const own = widget('text', '', { text: '', is: { singleLine: false } });
    return { own, desktop: showing(line(label('Town'), own, pane())) };
  };
  const [recorded, again] = [form(), form()];
  const task = await demonstrate(recorded.desktop, (person) => person.click(recorded.own));
  expect([task.steps[1].warning, (await play(again.desktop, task, BRIEF)).error]).toEqual([undefined, null]);
  expect(again.desktop.received.map((it) => it.widget)).toEqual([again.own]);
});

test('an editor that is named after the text in it has no name in the task', async () => {
  const editor = field('notes.txt', 'notes.txt');
  const { steps } = await demonstrate(showing(editor), (person) => person.click(editor));
  expect(steps[1].description).toBe('Click the field');
});

test("a tick box after a colon is known by its row's key, and no other row's stands in for it", async () => {
  const setting = (key: string) => row(label(key), label(':'), checkBox(''));
  const recorded = setting('tls');
  const task = await demonstrate(showing(recorded), (person) => person.click(recorded.children[2]));
  expect(task.steps[1].description).toBe('Click the check box near "tls"');
  expect((await play(showing(setting('debug')), task, BRIEF)).code).toBe('target_not_found');
});
