// From the boxes that an app reports to the screen. Apps misreport scale and origin, so both are worked out from what the
// window system knows: the boxes of the window and of its popups.

import type { Box, Point } from '@reprise/schema';
import { distance } from '../../geometry.ts';
import type { WindowInfo } from '../ports/display.ts';
import type { Quirks } from '../ports/quirks.ts';
import { hasSize, reportedArea } from '../surface.ts';

export interface Placement {
  scale: number;
  origin: Point;
}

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
}

/** A page may be reported in screen pixels already, while the browser around it is not. The view that holds it tells. */
async function placementInPage(line: Reporter[], ofWindow: Placement): Promise<Placement | undefined> {
  const page = (await Promise.all(line.map((it) => it.role()))).lastIndexOf('document web');
  const [reported, holder] =
    page < 0 ? [] : await Promise.all([line[page]?.reportedBox(), line[page + 1]?.reportedBox()]);
  if (!reported || !holder) return undefined;
  const misfit = (scale: number) => Math.abs(reported.width * scale - holder.width * ofWindow.scale);
  return misfit(1) < misfit(ofWindow.scale) ? { ...ofWindow, scale: 1 } : undefined;
}

/** Where an app cannot know the place of its popup, the ancestor that has the popup's size is laid over the popup. */
async function placementInPopup(
  line: Reporter[],
  ofWindow: Placement,
  popups: WindowInfo[],
): Promise<Placement | undefined> {
  const areas = popups.flatMap(({ surface, box }) => (surface ? [surface, box] : [box]));
  for (const reported of await Promise.all(line.map((it) => it.reportedBox()))) {
    if (!reported) continue;
    // Of two menus with one size, it is the one nearer to where the app believes it to be.
    const believed = toScreen(reported, ofWindow);
    const [area] = areas
      .filter((it) => hasSize(it, reported, ofWindow.scale))
      .sort((a, b) => distance(a, believed) - distance(b, believed));
    if (area) return laidOver(reported, area, ofWindow.scale);
  }
  return undefined;
}

/** For items that count from their own menu's corner. Each level of menus is one more popup, opened over the last. */
async function placementInMenu(
  [, ...ancestors]: Reporter[],
  { scale }: Placement,
  popups: WindowInfo[],
): Promise<Placement | undefined> {
  const depth = (await Promise.all(ancestors.map((it) => it.role()))).filter((role) => role === 'menu').length;
  const surface = depth ? popups.at(-depth)?.surface : undefined;
  return surface && laidOver({ x: 0, y: 0 }, surface, scale);
}

export async function placementOfElement(
  element: Reporter,
  tree: { placement: Placement; quirks: Quirks; window: WindowInfo; frame: Reporter; popups(): WindowInfo[] },
): Promise<Placement> {
  const { placement, quirks, window } = tree;
  const popups = reportsInWindow(window, quirks) ? tree.popups() : [];
  const mayScalePage = quirks.showsWebPages && placement.scale !== 1;
  if (!popups.length && !mayScalePage) return placement;
  const line = [element, ...(await element.ancestors())];
  const belowFrame = line.filter((it) => it !== tree.frame);
  return (
    (mayScalePage ? await placementInPage(line, placement) : undefined) ??
    (quirks.menuItemsCountFromMenu ? await placementInMenu(line, placement, popups) : undefined) ??
    (popups.length ? await placementInPopup(belowFrame, placement, popups) : undefined) ??
    placement
  );
}
