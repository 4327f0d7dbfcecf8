import { expect, test } from 'vitest';
import { fromScreen, placementOfElement, placementOfWindow, toScreen } from '../../src/desktop/atspi/placement.ts';

const box = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });
const ORIGIN = { x: 0, y: 0 };

/** An element with its ancestors, each as a role and the box that it reports. */
function reporter(...line) {
  const [element, ...ancestors] = line.map(([role, at]) => ({ role: async () => role, reportedBox: async () => at }));
  return { ...element, ancestors: async () => ancestors };
}

test.each([
  ['honest', box(0, 0, 1000, 800), 1],
  ['at 110 %', box(0, 0, 909, 727), 1000 / 909],
  ['at 125 %', box(0, 0, 800, 640), 1.25],
  ['at 200 %, with a title bar', box(0, 0, 500, 415), 2],
  ['without its shadow', box(0, 0, 948, 748), 1],
  ['with its frame', box(0, 0, 1010, 840), 1],
])('the scale of a window that is reported %s', (_, reported, scale) => {
  expect(placementOfWindow(reported, { box: box(0, 0, 1000, 800) }, {})).toEqual({ scale, origin: ORIGIN });
});

test('boxes that are relative to the window are moved to it, inside its shadow', () => {
  const placement = placementOfWindow(box(0, 0, 400, 300), { box: box(100, 50, 840, 640) }, { boxesAreInWindow: true });
  expect(toScreen(box(10, 20, 30, 40), placement)).toEqual(box(140, 110, 60, 80));
  expect(fromScreen({ x: 140, y: 110 }, placement)).toEqual({ x: 10, y: 20 });
});

test.each([
  [1000, 1],
  [800, 1.25],
])('in a scaled browser, a page that reports the width %i has the scale %d', async (width, scale) => {
  const link = reporter(
    ['link', box(0, 0, 9, 9)],
    ['document web', box(0, 0, width, 500)],
    ['panel', box(0, 0, 800, 400)],
  );
  const tree = {
    placement: { scale: 1.25, origin: ORIGIN },
    quirks: { showsWebPages: true },
    window: {},
    popups: () => [],
  };
  expect((await placementOfElement(link, tree)).scale).toBe(scale);
});

test("an item of a popover is placed by the popup's window, and a button behind it is not", async () => {
  const placement = { scale: 1, origin: { x: 100, y: 100 } };
  const tree = {
    placement,
    quirks: { boxesAreInWindow: true },
    window: {},
    popups: () => [{ box: box(300, 260, 121, 90) }],
  };
  const [at, frame] = [box(10, 40, 100, 20), ['frame', box(0, 0, 600, 400)]];
  const item = reporter(['menu item', at], ['panel', box(0, 10, 120, 90)], frame);
  expect(toScreen(at, await placementOfElement(item, tree))).toEqual(box(310, 290, 100, 20));
  expect(await placementOfElement(reporter(['push button', at], frame), tree)).toEqual(placement);
});

const ON_WAYLAND = { box: box(100, 100, 420, 240), frame: box(100, 100, 420, 240), surface: box(90, 90, 440, 260) };

test.each([
  ['with its shadow', box(0, 0, 440, 260), {}, { x: 90, y: 90 }],
  ['without its shadow', box(0, 0, 420, 240), {}, { x: 100, y: 100 }],
  [
    'without the title bar that its toolkit draws',
    box(0, 0, 418, 200),
    { leavesOutDecoration: true },
    { x: 101, y: 139 },
  ],
  ['with a size that nothing explains', box(0, 0, 418, 200), {}, undefined],
])('on Wayland, the origin of a window that is reported %s', (_, reported, quirks, origin) => {
  expect(placementOfWindow(reported, ON_WAYLAND, quirks)?.origin).toEqual(origin);
});

async function placedOnWayland(element, popups, quirks = {}) {
  const tree = {
    placement: { scale: 1, origin: { x: 100, y: 100 } },
    quirks,
    window: ON_WAYLAND,
    popups: () => popups.map((it) => ({ box: it, surface: it })),
  };
  const placement = await placementOfElement(element, tree);
  return placement && toScreen(await element.reportedBox(), placement);
}

test('on Wayland, an item lies in the popup of its own menu, or nowhere', async () => {
  const [parent, flipped] = [box(106, 119, 120, 66), box(10, 141, 120, 66)];
  const item = reporter(
    ['menu item', box(126, 63, 120, 22)],
    ['popup menu', box(126, 41, 120, 66)],
    ['popup menu', box(6, 19, 120, 66)],
  );
  expect(await placedOnWayland(item, [flipped, parent])).toEqual(box(10, 163, 120, 22));
  // The submenu is not shown yet, and has the size of its parent.
  expect((await placedOnWayland(item, [parent])).x).toBe(parent.x + parent.width);
  expect(await placedOnWayland(item, [box(226, 141, 200, 90)])).toBeUndefined();

  const fromMenu = reporter(['menu item', box(0, 22, 120, 22)], ['menu', box(0, 0, 50, 20)]);
  const quirks = { menuItemsCountFromMenu: true };
  expect(await placedOnWayland(fromMenu, [parent], quirks)).toEqual(box(106, 141, 120, 22));
  expect(await placedOnWayland(fromMenu, [box(106, 119, 300, 66)], quirks)).toBeUndefined();
});

test('on Wayland, the options of a page follow a list that was moved, and have no place in one that scrolls', async () => {
  const options = [163, 187, 211].map((y) => reporter(['menu item', box(21, y, 56, 24)]));
  const list = { ...reporter(['menu', box(20, 143, 75, 10)]), children: async () => options };
  const option = { ...options[1], ancestors: async () => [list, reporter(['combo box']), reporter(['document web'])] };
  expect(await placedOnWayland(option, [box(120, 238, 75, 74)])).toEqual(box(121, 263, 56, 24));
  expect(await placedOnWayland(option, [box(120, 262, 75, 50)])).toBeUndefined();
});
