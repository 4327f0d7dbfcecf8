// From the boxes that an app reports to the screen. Apps misreport scale and origin, so both are worked out from what the
// window system knows: the boxes of the window and of its popups.

import type { Box, Point } from '@reprise/schema';
import type { WindowInfo } from '../ports/display.ts';
import type { Quirks } from '../ports/quirks.ts';
import { hasSize, reportedArea } from '../surface.ts';

export interface Placement {
  scale: number;
  origin: Point;
}

const MENUS = new Set(['menu', 'popup menu']);
/** Both sides together, in the app's own pixels. */
const MAX_MENU_PADDING = 32;

export const UNCHANGED: Placement = { scale: 1, origin: { x: 0, y: 0 } };

export const toScreen = ({ x, y, width, height }: Box, { scale, origin }: Placement): Box => ({
  x: Math.round(origin.x + x * scale),
  y: Math.round(origin.y + y * scale),
  width: Math.round(width * scale),
  height: Math.round(height * scale),
});

export const fromScreen = ({ x, y }: Point, { scale, origin }: Placement): Point => ({
  x: Math.round((x - origin.x) / scale),
  y: Math.round((y - origin.y) / scale),
});

function scaleOf(reported: Box, real: Box): number {
  const [across, down] = [real.width / reported.width, real.height / reported.height];
  const quarters = Math.round(across * 4) / 4;
  // A border or a shadow adds the same pixels on every side, so only a scale makes both ratios agree.
  if (across > 1.04 && Math.abs(across - down) < 0.004) return Math.abs(across - quarters) < 0.01 ? quarters : across;
  return across > 1.15 ? quarters : 1;
}

export const reportsInWindow = (window: WindowInfo, quirks: Quirks): boolean =>
  window.surface !== undefined || quirks.boxesAreInWindow === true;

/** The placement that puts the corner of a reported box on that of a real one. */
const laidOver = (reported: Point, real: Point, scale: number): Placement => ({
  scale,
  origin: { x: real.x - reported.x * scale, y: real.y - reported.y * scale },
});

/** `reported` is the box that the app gives for the window itself. `undefined` says that it cannot be this window's. */
export function placementOfWindow(reported: Box, window: WindowInfo, quirks: Quirks): Placement | undefined {
  const { box, surface } = window;
  if (surface) {
    const area = reportedArea(reported, window, quirks.leavesOutDecoration);
    return area && laidOver(reported, area, Math.round(area.width / reported.width));
  }
  const scale = scaleOf(reported, box);
  if (!quirks.boxesAreInWindow) return { ...UNCHANGED, scale };
  const margin = (outer: number, inner: number) => (outer - inner * scale) / 2;
  const x = box.x + margin(box.width, reported.width) - reported.x * scale;
  return { scale, origin: { x, y: box.y + margin(box.height, reported.height) - reported.y * scale } };
}

/** An element, and the box that it reports. */
interface Reporter {
  role(): Promise<string>;
  reportedBox(): Promise<Box | undefined>;
  ancestors(): Promise<Reporter[]>;
  children(): Promise<Reporter[]>;
}

const rolesOf = (line: Reporter[]): Promise<string[]> => Promise.all(line.map((it) => it.role()));

/** A page may be reported in screen pixels already, while the browser around it is not. The view that holds it tells. */
async function placementInPage(line: Reporter[], ofWindow: Placement): Promise<Placement | undefined> {
  const page = (await rolesOf(line)).lastIndexOf('document web');
  const [reported, holder] =
    page < 0 ? [] : await Promise.all([line[page]?.reportedBox(), line[page + 1]?.reportedBox()]);
  if (!reported || !holder) return undefined;
  const misfit = (scale: number) => Math.abs(reported.width * scale - holder.width * ofWindow.scale);
  return misfit(1) < misfit(ofWindow.scale) ? { ...ofWindow, scale: 1 } : undefined;
}

/** Each level of menus is one more popup, opened over the last. Where the roles name no menu, any popup may be meant. */
function popupsOfLevel(roles: string[], popups: WindowInfo[]): WindowInfo[] {
  const level = roles.filter((role) => MENUS.has(role)).length;
  return level ? popups.filter((_, i) => i === popups.length - level) : popups;
}

/** Where an app cannot know the place of its popup, the ancestor that has the popup's size is laid over the popup. */
async function placementInPopup(
  line: Reporter[],
  ofWindow: Placement,
  popups: WindowInfo[],
): Promise<Placement | undefined> {
  for (const [i, reported] of (await Promise.all(line.map((it) => it.reportedBox()))).entries()) {
    if (!reported) continue;
    const areaOf = ({ box, surface = box }: WindowInfo) =>
      [surface, box].find((it) => hasSize(it, reported, ofWindow.scale));
    // On Wayland a submenu that the Shell has yet to show would otherwise be laid over a parent of the same size.
    const candidates = popups[0]?.surface ? popupsOfLevel(await rolesOf(line.slice(i)), popups) : popups;
    const area = candidates.map(areaOf).find(Boolean);
    if (area) return laidOver(reported, area, ofWindow.scale);
  }
  return undefined;
}

/** For an item that counts from the corner of its own menu. A popup that it does not nearly fill is another's. */
async function placementInMenu(
  [item, ...ancestors]: Reporter[],
  { scale }: Placement,
  popups: WindowInfo[],
): Promise<Placement | undefined> {
  const [roles, reported] = await Promise.all([rolesOf(ancestors), item?.reportedBox()]);
  const { box, surface } = popupsOfLevel(roles, popups)[0] ?? {};
  if (!box || !surface || !reported) return undefined;
  const spare = box.width - reported.width * scale;
  return spare >= 0 && spare <= MAX_MENU_PADDING * scale ? laidOver({ x: 0, y: 0 }, surface, scale) : undefined;
}

/**
 * A browser reports the options of a `<select>` where it asked for their popup, which the compositor may have moved. No
 * element has the popup's size, but the options together have its height, unless the list scrolls.
 */
async function placementInSelect(
  list: Reporter,
  { scale }: Placement,
  [popup]: WindowInfo[],
): Promise<Placement | undefined> {
  const options = await list.children();
  const [first, last] = await Promise.all([options[0]?.reportedBox(), options.at(-1)?.reportedBox()]);
  if (!popup || !first || !last) return undefined;
  const border = (popup.box.height - (last.y + last.height - first.y) * scale) / 2;
  if (Math.abs(border) > (first.height * scale) / 4) return undefined;
  return laidOver(first, { x: popup.box.x + border, y: popup.box.y + border }, scale);
}

/** On Wayland, what lies in a menu has no place unless a popup confirms it, because a guess would press a neighbour. */
async function placementOnWayland(
  line: Reporter[],
  placement: Placement,
  { quirks, popups }: { quirks: Quirks; popups: WindowInfo[] },
): Promise<Placement | undefined> {
  const roles = await rolesOf(line);
  const menu = roles.findIndex((role, i) => i > 0 && MENUS.has(role));
  const list = line[menu];
  if (roles.includes('document web'))
    return list && roles[menu + 1] === 'combo box' ? placementInSelect(list, placement, popups) : placement;
  if (list && quirks.menuItemsCountFromMenu) return placementInMenu(line, placement, popups);
  return (await placementInPopup(line, placement, popups)) ?? (list ? undefined : placement);
}

/** `undefined` says that the element's place on the screen cannot be told. */
export async function placementOfElement(
  element: Reporter,
  tree: { placement: Placement; quirks: Quirks; window: WindowInfo; frame: Reporter; popups(): WindowInfo[] },
): Promise<Placement | undefined> {
  const { placement, quirks, window } = tree;
  const popups = reportsInWindow(window, quirks) ? tree.popups() : [];
  const mayScalePage = quirks.showsWebPages && placement.scale !== 1;
  if (!popups.length && !mayScalePage) return placement;
  const line = [element, ...(await element.ancestors())];
  const inPage = mayScalePage ? await placementInPage(line, placement) : undefined;
  if (window.surface && popups.length) {
    const belowFrame = line.filter((it) => it !== tree.frame);
    return placementOnWayland(belowFrame, inPage ?? placement, { quirks, popups });
  }
  return (mayScalePage ? inPage : await placementInPopup(line.slice(0, -1), placement, popups)) ?? placement;
}
