// From the boxes that an app reports to the screen. Apps misreport scale and origin, so both are worked out from what the
// window system knows: the boxes of the window and of its popups.

import type { Box, Point } from '@reprise/schema';
import type { WindowInfo } from '../ports/display.ts';
import type { Quirks } from '../ports/quirks.ts';

export interface Placement {
  scale: number;
  origin: Point;
}

export const UNCHANGED: Placement = { scale: 1, origin: { x: 0, y: 0 } };

const SIZE_TOLERANCE = 2;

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

/** `reported` is the box that the app gives for the window itself. */
export function placementOfWindow(reported: Box, { box }: WindowInfo, quirks: Quirks): Placement {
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
  { scale }: Placement,
  popups: WindowInfo[],
): Promise<Placement | undefined> {
  for (const reported of await Promise.all(line.slice(0, -1).map((it) => it.reportedBox()))) {
    const hasSizeOf = ({ box }: WindowInfo) =>
      reported &&
      Math.max(Math.abs(box.width - reported.width * scale), Math.abs(box.height - reported.height * scale)) <=
        SIZE_TOLERANCE;
    const popup = popups.find(hasSizeOf);
    if (popup && reported)
      return { scale, origin: { x: popup.box.x - reported.x * scale, y: popup.box.y - reported.y * scale } };
  }
  return undefined;
}

export async function placementOfElement(
  element: Reporter,
  tree: { placement: Placement; quirks: Quirks; popups(): WindowInfo[] },
): Promise<Placement> {
  const { placement, quirks } = tree;
  const line = async () => [element, ...(await element.ancestors())];
  if (quirks.showsWebPages && placement.scale !== 1)
    return (await placementInPage(await line(), placement)) ?? placement;
  const popups = quirks.boxesAreInWindow ? tree.popups() : [];
  return (popups.length ? await placementInPopup(await line(), placement, popups) : undefined) ?? placement;
}
