// Where the wheel scrolls a pane. Over a spin button, a slider or a drop-down list, it would change a value instead.

import type { Box, Point } from '@reprise/schema';
import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { elementAt } from '../../desktop/tree/hit-test.ts';
import { TURNED_BY_THE_WHEEL } from '../../desktop/tree/roles.ts';
import { rolesAbove, walk } from '../../desktop/tree/walk.ts';
import { contains, intersect, pointIn } from '../../geometry.ts';

export type Axis = 'x' | 'y';

const FROM_EDGE = 3;

/** A scroll bar beside the content stays where it is, whatever moves past it. */
async function scrollBarPoint(tree: Tree, pane: Element, axis: Axis): Promise<Point | undefined> {
  for (const bar of await pane.children()) {
    const box = (await bar.role()) === 'scroll bar' && (await bar.states()).showing && (await bar.box());
    if (!box || box.width > box.height !== (axis === 'x') || !contains(tree.window.box, pointIn(box))) continue;
    if ((await elementAt(tree, pointIn(box))) === bar) return pointIn(box);
  }
  return undefined;
}

async function isOverControl(tree: Tree, point: Point): Promise<boolean> {
  const hit = await elementAt(tree, point);
  return hit !== undefined && [await hit.role(), ...(await rolesAbove(hit))].some((it) => TURNED_BY_THE_WHEEL.has(it));
}

async function controlBoxesIn(pane: Element | undefined): Promise<(Box | undefined)[]> {
  const controls = pane ? await walk([pane], { roles: TURNED_BY_THE_WHEEL }) : [];
  return Promise.all(controls.map((it) => it.box()));
}

/** Whether such a control lies under the point, or will pass under it as the pane moves. */
async function isInWayOfControl(tree: Tree, pane: Element | undefined, point: Point, axis: Axis): Promise<boolean> {
  const boxes = await controlBoxesIn(pane);
  return boxes.some((box) => box && contains(box, { ...point, [axis]: box[axis] })) || isOverControl(tree, point);
}

/** A browser's scroll pane holds its whole page, whose controls leave the wheel alone unless they have the focus. */
async function nativePaneOf(element: Element): Promise<Element | undefined> {
  const line = element.quirks.showsWebPages ? [] : [element, ...(await element.ancestors())];
  return line[(await Promise.all(line.map((it) => it.role()))).indexOf('scroll pane')];
}

/** `view` is the part of the element's pane that is in sight. `undefined` if the wheel is safe nowhere. */
export async function wheelPoint(tree: Tree, element: Element, view: Box, axis: Axis): Promise<Point | undefined> {
  const pane = await nativePaneOf(element);
  const bar = pane && (await scrollBarPoint(tree, pane, axis));
  if (bar) return bar;
  const [across, size] = axis === 'y' ? (['x', view.width] as const) : (['y', view.height] as const);
  for (const offset of [size - FROM_EDGE, FROM_EDGE]) {
    const point = { ...pointIn(view), [across]: view[across] + offset };
    if (!(await isInWayOfControl(tree, pane, point, axis))) return point;
  }
  return undefined;
}

/** The recorded point of a scroll or, where a control has come into its way, a safer one in the same pane. */
export async function wheelPointNear(tree: Tree, point: Point, axis: Axis): Promise<Point | undefined> {
  const hit = tree.quirks.showsWebPages ? undefined : await elementAt(tree, point);
  const pane = hit && (await nativePaneOf(hit));
  if (!hit) return point;
  // A control that is out of sight may have no box, and then cannot be told to pass beside the point.
  const hasUnplaced = (await controlBoxesIn(pane)).includes(undefined);
  if (!hasUnplaced && !(await isInWayOfControl(tree, pane, point, axis))) return point;
  const box = await pane?.box();
  const view = box && intersect(box, tree.window.box);
  return view && wheelPoint(tree, hit, view, axis);
}
