import { expect, test } from 'vitest';
import { elementAt } from '../../src/desktop/tree/hit-test.ts';

const element = (role, box, parent?) => ({
  quirks: {},
  role: async () => role,
  box: async () => box,
  parent: async () => parent,
  children: async () => [],
  childAt: async () => undefined,
  isGrid: async () => false,
});

test.each([
  ['on a closed list is the list, though the browser answers with an option', 10, 'combo box'],
  ['on an option below the list is that option', 50, 'menu item'],
])('a point %s', async (_, y, role) => {
  const box = { x: 0, y: 0, width: 100, height: 20 };
  const option = element('menu item', box, element('menu', box, element('combo box', box)));
  const frame = { ...element('frame', box), childAt: async () => option };
  const tree = { frame, quirks: { hitTestAnswersLate: true }, progress: { sleep: async () => {} } };
  expect(await (await elementAt(tree, { x: 10, y })).role()).toBe(role);
});
