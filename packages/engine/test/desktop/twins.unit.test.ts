import { expect, test } from 'vitest';
import { AtspiTree } from '../../src/desktop/atspi/tree.ts';
import { ROLES, STATE_BITS } from '../../src/desktop/tree/roles.ts';
import { Progress } from '../../src/progress.ts';

const windowAt = (id: number, x: number) => {
  const box = { x, y: 0, width: 300, height: 200 };
  return { id, kind: 'normal', title: 'Claims', class: 'claims', pid: 7, visible: true, box, frame: box, surface: box };
};

/** Two windows on Wayland, of which the left has the focus, and an app with a frame for each. */
function twins() {
  const [left, right] = [windowAt(1, 0), windowAt(2, 500)];
  const stage = {
    left,
    right,
    frames: ['/left', '/right'],
    activeFrames: ['/left'],
    activeSince: 0,
    onPing: (): unknown => undefined,
    frameOf: async (window) => (await AtspiTree.open(new Progress(5000), bus, app, window, windows))?.frame.ref[1],
  };
  const answers = {
    GetChildren: (path) => (path === '/root' ? stage.frames : [`${path}/button`]).map((it) => [':1', it]),
    GetRole: () => ROLES.indexOf('frame'),
    GetState: (path) => [stage.activeFrames.includes(path) ? 1 << STATE_BITS.active : 0, 0],
    GetExtents: () => [0, 0, 300, 200],
    Get: () => ({ value: 'Claims' }),
  };
  const bus = { call: async ({ member, path }) => [answers[member](path)] };
  const app = { root: [':1', '/root'], pid: 7, toolkit: 'gtk', majorVersion: 4, minorVersion: 18, roles: new Map() };
  const windows = {
    all: () => [left, right],
    active: () => left,
    since: () => ({ activeSince: stage.activeSince }),
    sync: async () => {},
    ping: async () => (stage.onPing() === 'silent' ? 'silent' : 'unsupported'),
  };
  return stage;
}

test('of twins, only the one with the focus has a tree', async () => {
  const { left, right, frameOf } = twins();
  expect([await frameOf(left), await frameOf(right)]).toEqual(['/left', undefined]);
});

test('the app is given time to learn which twin has the focus', async () => {
  const stage = twins();
  stage.activeFrames = ['/right'];
  stage.onPing = () => Object.assign(stage, { activeFrames: ['/left'] });
  expect(await stage.frameOf(stage.left)).toBe('/left');
});

test("a window whose frame is not in the tree does not get its twin's", async () => {
  const stage = Object.assign(twins(), { frames: ['/left'] });
  expect(await stage.frameOf(stage.right)).toBeUndefined();
});

test.each([
  ['no frame is active', () => ({ activeFrames: [] })],
  ['both frames are active', () => ({ activeFrames: ['/left', '/right'] })],
  ['the app is busy', () => ({ onPing: () => 'silent' })],
  ['the focus leaves and returns meanwhile', (stage) => ({ onPing: () => stage.activeSince++ })],
])('a twin has no tree if %s', async (_, changes) => {
  const stage = twins();
  Object.assign(stage, changes(stage));
  expect(await stage.frameOf(stage.left)).toBeUndefined();
});
