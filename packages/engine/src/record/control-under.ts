// The control that a press at a point would work, where the tree tells that.

import type { Point } from '@reprise/schema';
import type { Element, Tree } from '../desktop/ports/accessibility.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { adjustableAround } from '../desktop/tree/drawn-adjustable.ts';
import { fieldAfterChoices, fieldFramedBy } from '../desktop/tree/drawn-field.ts';
import { elementAt } from '../desktop/tree/hit-test.ts';
import { dropDownOf } from '../desktop/tree/popups.ts';
import { BUTTONS, CONTAINERS, FIELDS, MENU_ITEMS, ROWS, TOGGLES, TOPS } from '../desktop/tree/roles.ts';
import { TAB_PADDING } from '../desktop/tree/tabs.ts';
import { rolesAbove, walk } from '../desktop/tree/walk.ts';
import { contains, grow, intersect } from '../geometry.ts';
import { labelOf } from '../target/context.ts';
import { controlAt } from '../target/evidence.ts';

/** An element with one of these roles and no name covers something that the tree does not show, such as a canvas. */
const OPAQUE = new Set([
  ...TOPS,
  'canvas',
  'drawing area',
  'unknown',
  'layered pane',
  'page tab list',
  'image',
  'embedded',
]);

const LARGEST_ICON = 64;
const MOST_TOGGLES = 50;

/** The items of a closed menu may claim the place of its title, which an open menu never covers. */
async function barMenuOver(hit: Element, point: Point): Promise<Element | undefined> {
  if (!MENU_ITEMS.has(await hit.role())) return undefined;
  const menu = (await hit.ancestors())[(await rolesAbove(hit)).indexOf('menu bar') - 1];
  const box = !hit.quirks.showsWebPages && (await menu?.role()) === 'menu' && (await menu?.box());
  return box && contains(box, point) ? menu : undefined;
}

/** A browser may answer with the item of a list that is no more than a wrapper around an icon's link. */
async function iconWrappedBy(hit: Element): Promise<Element | undefined> {
  if (!hit.quirks.showsWebPages || (await hit.role()) !== 'list item' || (await hit.words())) return undefined;
  const [box, [only, other]] = await Promise.all([hit.box(), hit.children()]);
  const isIcon = box && Math.max(box.width, box.height) <= LARGEST_ICON;
  const isControl = only && !other && ['link', 'push button'].includes(await only.role());
  return isIcon && isControl && (await only.box()) ? only : undefined;
}

/** A page's tree may leave out the expander of a row. A fraction of the whole tree would come to lie on another row. */
async function isBesideRow(pane: Element, point: Point): Promise<boolean> {
  if (!pane.quirks.showsWebPages || (await pane.role()) !== 'tree') return false;
  const boxes = await Promise.all((await walk([pane], { roles: ROWS })).map((it) => it.box()));
  return boxes.some((box) => box && contains(box, { x: box.x, y: point.y }));
}

/** A page may call a whole group of controls a text box, and its tree then leaves them out. No such group takes the focus. */
async function isFalseField(element: Element): Promise<boolean> {
  if (!element.quirks.showsWebPages || !FIELDS.has(await element.role())) return false;
  const [{ focusable }, { tag }] = await Promise.all([element.states(), element.attributes()]);
  return !focusable && tag !== undefined && tag !== 'input' && tag !== 'textarea';
}

/** A tick box that a page has hidden altogether is not in the tree. Only the pixels tell of the one drawn before its words. */
async function isLabelWithDrawnBox(element: Element): Promise<boolean> {
  if (!element.quirks.showsWebPages || !['static', 'label', 'section'].includes(await element.role())) return false;
  const line = [element, ...(await element.ancestors()).slice(0, 2)];
  const label = line[(await Promise.all(line.map((it) => it.role()))).indexOf('label')];
  const [words] = (await label?.search(['static'], 'showing', 1)) ?? [];
  const [outer, inner] = await Promise.all([label?.box(), words?.box()]);
  if (!outer || !inner || inner.x - outer.x < inner.height) return false;
  return !(await label?.search([...BUTTONS, ...FIELDS], 'visible', 1))?.length;
}

/** Such a box may also be in the tree, but off the page and with no label, beside the words that the label has left. */
async function namesToggleBeside(element: Element): Promise<boolean> {
  const role = await element.role();
  if (!element.quirks.leavesOutLabels || !['static', 'paragraph', 'section'].includes(role)) return false;
  // Until the label has been hit, its words are not in the tree, and the browser answers with the block around them.
  const isWords = role === 'static';
  const block = isWords ? await element.parent() : element;
  const toggles = (await block?.search(['check box'], 'visible', MOST_TOGGLES)) ?? [];
  const isHidden = async (it: Element) =>
    (isWords ? (await it.name()) === (await element.name()) : (await it.parent()) === block) &&
    !(await it.states()).showing;
  return (await Promise.all(toggles.map(isHidden))).includes(true);
}

/** Taken for plain words, it would be pressed although its box is ticked already. */
export const labelsHiddenToggle = async (element: Element): Promise<boolean> =>
  (await isLabelWithDrawnBox(element)) || namesToggleBeside(element);

export async function controlUnder(
  tree: Tree,
  point: Point,
  popup: WindowInfo | undefined,
): Promise<Element | undefined> {
  const padding = tree.quirks.unreportedPadding ?? 0;
  const hit = await elementAt(tree, point, { popup });
  const outer =
    hit &&
    !popup &&
    ((await fieldFramedBy(hit, point)) ??
      (await fieldAfterChoices(hit, point)) ??
      (await adjustableAround(hit, point)) ??
      (await iconWrappedBy(hit)) ??
      (await barMenuOver(hit, point)));
  if (outer) return outer;
  // The options of a closed list may claim its place, and a quick press has opened it by the time that the app answers.
  const dropDown = hit && !popup ? await dropDownOf(hit) : undefined;
  const closedBox = await dropDown?.box();
  const element = closedBox && contains(grow(closedBox, padding), point) ? dropDown : hit && (await controlAt(hit));
  const box = await element?.box();
  if (!element || !box || (popup && !intersect(popup.box, box))) return undefined;
  const role = await element.role();
  if (role === 'page tab' && tree.quirks.tabsReportTheirCaption && contains(grow(box, TAB_PADDING.x), point))
    return element;
  // A tick box is also pressed by its label.
  const pressed = (TOGGLES.has(role) && !contains(box, point) && (await hit?.box())) || box;
  if (!contains(grow(pressed, padding), point)) return undefined;
  if ((await isBesideRow(element, point)) || (await isFalseField(element))) return undefined;
  if (await labelsHiddenToggle(element)) return undefined;
  // A page's rich-text area has the role of a plain container.
  if (tree.quirks.showsWebPages && CONTAINERS.has(role) && (await element.states()).editable) return element;
  const opaque = OPAQUE.has(role) || (CONTAINERS.has(role) && Math.max(box.width, box.height) > LARGEST_ICON);
  const blank =
    opaque &&
    role !== 'document web' &&
    (TOPS.has(role) || !((await element.words()) || (CONTAINERS.has(role) && (await labelOf(element)))));
  return blank ? undefined : element;
}
