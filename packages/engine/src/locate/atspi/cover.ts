// What would get a press in place of an element.

import type { Point } from '@reprise/schema';
import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { toggleDrawnBy } from '../../desktop/tree/drawn-toggle.ts';
import { elementAt } from '../../desktop/tree/hit-test.ts';
import { BUTTONS, CONTAINERS, FIELDS, ITEMS, SCROLLERS, TABLES } from '../../desktop/tree/roles.ts';
import { walk } from '../../desktop/tree/walk.ts';
import { contains, pointIn } from '../../geometry.ts';
import { caption } from '../../text/compare.ts';
import { PHRASES } from '../../text/phrases.ts';
import { excerpt } from '../../text/quote.ts';
import type { Miss } from '../locator.ts';

export const isPane = (role: string): boolean =>
  SCROLLERS.has(role) || TABLES.has(role) || CONTAINERS.has(role) || role === 'form';

/** A page's tree does not say which containers scroll, so a row beyond the edge of one keeps a place in the window. */
export async function isScrolledAway(element: Element, point: Point): Promise<boolean> {
  if (!element.quirks.showsWebPages) return false;
  const { showing } = await element.states();
  for (const above of await element.ancestors()) {
    const [role, box] = await Promise.all([above.role(), above.box()]);
    // A list that has dropped down lies outside its plain containers too, but is showing.
    if (box && !contains(box, point) && (!showing || TABLES.has(role) || role === 'list box')) return true;
  }
  return false;
}

/** What would get a press at the point instead of the element. */
async function coverAt(tree: Tree, element: Element, point: Point, pressing: boolean): Promise<Element | undefined> {
  const hit = await elementAt(tree, point, { expected: element });
  if (!hit || hit === element) return undefined;
  // A grid may make a new object for a cell or a header each time that it is asked.
  const [role, hitRole] = await Promise.all([element.role(), hit.role()]);
  if (
    (role === 'table cell' || role.endsWith('column header')) &&
    hitRole === role &&
    JSON.stringify(await hit.box()) === JSON.stringify(await element.box())
  )
    return undefined;
  const [above, aboveHit] = await Promise.all([element.ancestors(), hit.ancestors()]);
  if (above.includes(hit)) return (await isScrolledAway(element, point)) ? hit : undefined;
  if (aboveHit.includes(element)) {
    // A press that was meant for the blank part of a page or pane must not land on a control that has come to be there.
    const between = [hit, ...aboveHit.slice(0, aboveHit.indexOf(element))];
    const roles = await Promise.all(between.map((it) => it.role()));
    // A page's menu is the box around its items, and not the title that opens them.
    const holdsControls = isPane(role) || (role === 'menu' && element.quirks.showsWebPages);
    return holdsControls && pressing && !(CONTAINERS.has(role) && (await element.words()))
      ? between.find((_, i) => [BUTTONS, FIELDS, ITEMS].some((kind) => kind.has(roles[i] ?? '')))
      : undefined;
  }
  if (above[0] && aboveHit.includes(above[0]) && (await toggleDrawnBy(above[0])) === element) return undefined;
  // A styled tick box or a field lies under its own label.
  const labels = await element.labelledBy();
  return labels.some((label) => label === hit || aboveHit.includes(label)) ? undefined : hit;
}
export async function firstFree(
  tree: Tree,
  element: Element,
  points: Point[],
  pressing: boolean,
): Promise<Point | undefined> {
  for (const point of points) if (!(await coverAt(tree, element, point, pressing))) return point;
  return undefined;
}

/** Names what is in the way and, if that is one of the browser's own offers, the button that declines it. */
export async function coveredAt(tree: Tree, element: Element, point: Point): Promise<Miss> {
  const cover = await coverAt(tree, element, point, true);
  const line = cover ? [cover, ...(await cover.ancestors()).slice(0, -1)] : [];
  const roles = await Promise.all(line.map((it) => it.role()));
  const bubble =
    tree.quirks.showsWebPages && !roles.includes('document web')
      ? line[roles.findLastIndex((role) => role === 'alert' || role === 'dialog')]
      : undefined;
  const words = (await Promise.all([...(bubble ? [bubble] : []), ...line].map((it) => it.words()))).find(Boolean);
  return {
    kind: 'unready',
    note: `it is covered by ${words ? excerpt(words) : 'something else'}`,
    dismissAt: bubble && (await dismissButtonOf(bubble)),
  };
}
/** A dialog that holds the keys is waiting for an answer, and is never dismissed. */
export async function dismissButtonOf(bubble: Element): Promise<Point | undefined> {
  if ((await bubble.search([], 'focused'))?.length) return undefined;
  for (const button of await walk([bubble], { roles: new Set(['push button']) })) {
    const box = PHRASES.dismiss.test(caption(await button.words())) && (await button.box());
    if (box) return pointIn(box);
  }
  return undefined;
}
