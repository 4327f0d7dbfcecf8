// A page's menu is the box around its items, so a press on it must never land on whichever item lies there.
import { expect, test } from 'vitest';
import { elementAt } from '../../src/desktop/tree/hit-test.ts';
import { pointIn } from '../../src/geometry.ts';
import { placeOnScreen } from '../../src/locate/atspi/place.ts';
import { Progress } from '../../src/progress.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { fakeTree } from '../fake/tree.ts';
import { widget } from '../fake/widgets.ts';

function pageWithMenu() {
  const items = ['Undo', 'Redo', 'Spelling'].map((name) => widget('menu item', name));
  const plainBox = widget('section');
  const menu = widget('menu', '', { children: [...items, plainBox] });
  const { window } = showPage(new FakeDesktop(), 'http://shop.test/', [menu]);
  return { items, plainBox, window, look: () => fakeTree(new Progress(5000), window) };
}

test('a hit on a plain box in a menu is one on the item that lies there', async () => {
  const { items, plainBox, window, look } = pageWithMenu();
  window.quirks = { ...window.quirks, hitTestAnswersLate: true };
  plainBox.box = plainBox.parent.box;
  expect(await (await elementAt(look(), pointIn(items[0].box))).name()).toBe('Undo');
});

test('a step that names only the menu does not press the item in its middle', async () => {
  const { items, window, look } = pageWithMenu();
  const tree = look();
  const menu = await (await elementAt(tree, pointIn(items[0].box))).parent();
  const place = await placeOnScreen(tree, menu, { target: { role: 'menu' }, window: window.info, popups: [] });
  expect(place).toMatchObject({ kind: 'unready', note: 'it is covered by "Spelling"' });
});
