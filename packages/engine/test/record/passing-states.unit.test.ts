// What holds only for a moment of the recording must not become a part of the task.
import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { button, label, line, panel, row, widget } from '../fake/widgets.ts';

test('a press on a disabled tick box is left out', async () => {
  const [box, go] = [widget('check box', 'Keep folders', { is: { enabled: false, sensitive: false } }), button('Go')];
  const desktop = new FakeDesktop();
  desktop.show('Main', [box, go]);
  const { steps } = await demonstrate(desktop, async (person) => {
    await person.click(box);
    await person.click(go);
  });
  expect(steps.flatMap(({ target }) => target?.name ?? [])).toEqual(['Go']);
});

test('a press on a button that was disabled before and after is kept, since it may have been enabled in between', async () => {
  const apply = widget('push button', 'Apply', { is: { enabled: false, sensitive: false } });
  const desktop = new FakeDesktop();
  desktop.show('Main', [apply]);
  const { steps } = await demonstrate(desktop, (person) => person.click(apply));
  expect(steps.flatMap(({ target }) => target?.name ?? [])).toEqual(['Apply']);
});

test.each([
  ['Your sum', 'Your sum'],
  ['Current result: 125', undefined],
])('a pane of text under "%s" is known by %s', async (words, under) => {
  const pane = () => widget('text', '', { text: '', is: { multiLine: true } });
  const [own, desktop] = [pane(), new FakeDesktop()];
  desktop.show('Main', [line(panel(pane()), panel(button(words), own))]);
  const { steps } = await demonstrate(desktop, (person) => person.click(own));
  expect(steps[1].target.under).toBe(under);
});

test.each([
  ['Rivet', ['small', '{{item}}']],
  ['Bolt', ['{{item}}']],
])('beside a row for a large %s, the row of a small rivet is known by %j', async (other, near) => {
  const [edit, desktop] = [button('Edit'), new FakeDesktop()];
  desktop.show('Main', [row(label('Rivet'), label('small'), edit), row(label(other), label('large'), button('Edit'))]);
  const { steps } = await demonstrate(desktop, (person) => person.click(edit), { item: 'Rivet' });
  expect(steps[1].target.near).toEqual(near);
});
