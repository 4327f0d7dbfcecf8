import { expect, test } from 'vitest';
import { focusIn } from '../../src/desktop/tree/focus.ts';
import { Progress } from '../../src/progress.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { fakeTree } from '../fake/tree.ts';
import { field, widget } from '../fake/widgets.ts';

test.each([
  [false, 'Title'],
  [true, 'Entry'],
])("a Qt list's current item takes the keys only if its list has the focus: %s", async (focused, name) => {
  const [item, title] = [widget('list item', 'Entry'), field('Title')];
  const window = new FakeDesktop().show('Main', [widget('list', '', { children: [item], is: { focused } }), title]);
  window.quirks.currentItemClaimsFocus = true;
  window.setFocus(item);
  title.is = { ...title.is, focused: !focused };
  const tree = fakeTree(new Progress(5000), window);
  tree.lastFocused = () => tree.byId(item.id);
  expect(await (await focusIn(tree)).name()).toBe(name);
});
