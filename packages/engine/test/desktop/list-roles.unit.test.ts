import { expect, test } from 'vitest';
import { AtspiElement } from '../../src/desktop/atspi/element.ts';
import { swing } from '../../src/desktop/atspi/quirks/swing.ts';
import { ROLES } from '../../src/desktop/tree/roles.ts';

test.each([
  ['list', 'label', ['/parent']],
  ['panel', 'check box', ['/parent', '/child']],
])('the child of a Swing %s is a %s, after asking %j for a role', async (above, role, expected) => {
  const asked = [];
  const answers = {
    GetRole: (path) => asked.push(path) && ROLES.indexOf(path === '/parent' ? above : 'check box'),
    Get: () => ({ value: [':1.2', '/parent'] }),
  };
  const tree = {
    roles: new Map(),
    quirks: swing.quirks,
    call: async ([, path], _interface, member) => [answers[member](path)],
    element: (ref) => new AtspiElement(ref, tree),
  };
  expect(await tree.element([':1.2', '/child']).role()).toBe(role);
  expect(asked).toEqual(expected);
});

test('a Swing element that has lost its parent is not asked for its role', async () => {
  const asked = [];
  const call = async (_ref, _interface, member) => asked.push(member) && [{}];
  const tree = { roles: new Map(), quirks: swing.quirks, call, element: () => undefined };
  expect([await new AtspiElement([':1.2', '/child'], tree).role(), asked]).toEqual(['invalid', ['Get']]);
});
