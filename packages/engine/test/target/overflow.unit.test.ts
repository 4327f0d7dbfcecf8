import { expect, test } from 'vitest';
import { pointIn } from '../../src/geometry.ts';
import { Progress } from '../../src/progress.ts';
import { controlUnder } from '../../src/record/control-under.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { click, inputsOn, play } from '../fake/play.ts';
import { fakeTree } from '../fake/tree.ts';
import { button, row, widget } from '../fake/widgets.ts';

/** A page in which `outer` ends above what it holds, so that a hit test there comes to the bare page. */
function overflowing(outer, ...before) {
  const desktop = new FakeDesktop();
  const { window, page } = showPage(desktop, 'http://shop.test/', [...before, outer]);
  window.quirks.hitTestAnswersLate = true;
  page.box = window.info.box;
  outer.box = { ...outer.box, height: 2 };
  return { desktop, window };
}

test("a row beyond the edge of a page's table is not pressed", async () => {
  const { desktop } = overflowing(widget('table', '', { children: [row(button('Edit'))] }));
  const { code, error } = await play(desktop, [click('Edit')], { stepTimeoutMs: 3000 });
  expect([code, inputsOn(desktop)]).toEqual(['target_not_ready', []]);
  expect(error.message).toContain('covered');
});

test('an option of a list that has dropped out of its container is recorded as that option', async () => {
  const option = widget('list item', 'billing');
  const list = widget('list box', '', { children: [widget('list item', 'urgent'), option] });
  const { window } = overflowing(widget('section', '', { children: [list] }));
  const found = await controlUnder(fakeTree(new Progress(5000), window), pointIn(option.box), undefined);
  expect(found.id).toBe(option.id);
});

test('an open expander is pressed on its title, and not in the middle of its content', async () => {
  const desktop = new FakeDesktop();
  const title = widget('label', 'Details');
  const content = ['Cut', 'Erase', 'Reset', 'Send'].map((name) => button(name));
  desktop.show('Main', [widget('toggle button', 'Details', { children: [title, ...content], is: { expanded: true } })]);
  const recorded = {
    box: { x: 0, y: 0, width: 110, height: 120 },
    point: { x: 0.4, y: 0.1 },
    ancestors: [{ role: 'frame' }],
  };
  await play(desktop, [click('Details', { effect: {} }, { role: 'toggle button', ...recorded })]);
  expect(desktop.received.map((it) => it.widget)).toEqual([title]);
});
