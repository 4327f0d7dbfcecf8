import { expect, test } from 'vitest';
import { Progress } from '../../src/progress.ts';
import { describeCaret, findCaret, isCaretAt } from '../../src/target/caret.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { inputsOn, play } from '../fake/play.ts';
import { fakeTree } from '../fake/tree.ts';
import { button, field, widget } from '../fake/widgets.ts';

test('the caret in an empty rich-text area is at its end, before the line break that holds the paragraph open', async () => {
  const paragraph = widget('paragraph', '', { text: '\n', selection: [0, 0] });
  const area = widget('section', '', { children: [paragraph] });
  const { window } = showPage(new FakeDesktop(), 'http://shop.test/', [area]);
  const holder = fakeTree(new Progress(5000), window).byId(area.id);
  expect(await describeCaret(holder, false)).toEqual({ atEnd: true });
  const [position, twin] = await findCaret(holder, { atEnd: true });
  expect([await isCaretAt(holder, position), twin]).toEqual([true, undefined]);
});

test.each([
  ['list item', 'passed'],
  ['paragraph', 'failed'],
])('a click at the end of a field that gives the focus to a %s has %s', async (role, status) => {
  const desktop = new FakeDesktop();
  const other = widget(role, 'Chilled', { text: 'Chilled', selection: [0, 0] });
  // Its caret cannot be set.
  Object.defineProperty(other, 'selection', { get: () => [0, 0], set() {} });
  const input = field('Handling', '', { onPress: () => window.setFocus(other) });
  const { window } = showPage(desktop, 'http://shop.test/', [input, other, button('Ship')]);
  const target = { role: 'entry', name: 'Handling', caret: { atEnd: true } };
  const run = await play(desktop, [
    { action: 'window', class: 'Chromium' },
    { action: 'click', target, effect: {} },
  ]);
  expect([run.status, inputsOn(desktop)]).toEqual([status, ['click Handling']]);
});
