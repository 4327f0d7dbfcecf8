// Where an element of a tree can be pressed.

import type { Box, Caret, Point, Target } from '@reprise/schema';
import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { elementAt } from '../../desktop/tree/hit-test.ts';
import { longListOf } from '../../desktop/tree/long-list.ts';
import { dropDownOf } from '../../desktop/tree/popups.ts';
import { BUTTONS, FIELDS, MENU_ITEMS, TOGGLES } from '../../desktop/tree/roles.ts';
import { rolesAbove } from '../../desktop/tree/walk.ts';
import { contains, pointIn, sameBox, shift } from '../../geometry.ts';
import { observe, valueIfPresent } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { findCaret, pointOfCaret } from '../../target/caret.ts';
import { tidy } from '../../text/compare.ts';
import type { LocateResult, Miss, Search } from '../locator.ts';
import { controlOf } from './control.ts';
import { coveredAt, firstFree, isPane, isScrolledAway } from './cover.ts';
import { reveal, visiblePart } from './reveal.ts';

const TALLEST_TITLE = 64;
const ARROW_OF_EXPANDER = { x: 8, y: 8 };

/** Where the element can be pressed now. It begins to scroll to one that is out of sight. */
export async function placeOnScreen(
  tree: Tree,
  element: Element,
  { target, window, popups, input, reading, wheel }: Pick<Search, 'target' | 'window' | 'popups'> & Partial<Search>,
): Promise<LocateResult> {
  const [role, box, state] = await Promise.all([element.role(), element.box(), element.state()]);
  if (state?.focused && FIELDS.has(role)) tree.rememberFocused(element);
  const found = { kind: 'found', confidence: 'high', control: controlOf(tree, element) } as const;
  if (!state) return { kind: 'unready', note: 'it has just gone' };
  if (reading) return { ...found, box: box ?? window.box, point: pointIn(box ?? window.box) };
  // A field that may only be read says that it is disabled, but it can be clicked, and often opens a picker.
  if (!state.enabled && (BUTTONS.has(role) || FIELDS.has(role)) && !(await isReadOnly(element)))
    return { kind: 'unready', note: 'it is disabled' };

  const [list] = popups;
  const long = list && (await longListOf(element, list.box));
  if (list && long) return { ...found, box: list.box, point: pointIn(list.box), inPopup: true, ordinal: long.ordinal };
  const inMenu =
    target.popup ?? (MENU_ITEMS.has(role) || role === 'list item' || !box || !contains(window.box, pointIn(box)));
  const popup = box && inMenu ? popups.find((it) => contains(it.box, pointIn(box))) : undefined;
  // An option that is scrolled out of its list claims a place over the window.
  const listed =
    target.popup ||
    (!element.quirks.drawsListsInWindow && (await dropDownOf(element)) !== undefined) ||
    (MENU_ITEMS.has(role) && (await rolesAbove(element)).includes('combo box'));
  const part =
    listed && !popup
      ? undefined
      : ((await visiblePart(element, (popup ?? window).box, !popup)) ?? (await overflowingPart(tree, element)));
  if (!box || !part) {
    const scrolling = input && (await reveal(tree, element, input, listed ? popups[0] : undefined));
    return { kind: 'unready', note: scrolling ? 'scrolling to it' : 'it is out of sight' };
  }
  const points = target.caret?.before
    ? await caretPoint(element, target.caret, part, input !== undefined)
    : (titleOfExpander(target, role, state.expanded, box, part) ?? pressPoints(target, role, box, part));
  if (!Array.isArray(points)) return points;
  const point = popup ? points[0] : await firstFree(tree, element, points, !wheel);
  if (!point) {
    const best = points[0] as Point;
    const scrolling = input && (await isScrolledAway(element, best)) && (await element.scrollIntoView());
    const cover = await coveredAt(tree, element, best);
    return scrolling && !cover.dismissAt ? { kind: 'unready', note: `scrolling to it, since ${cover.note}` } : cover;
  }
  // Hit tests that answer late give other answers each time, so such a look cannot be compared with a later one.
  const unchanged = async (progress: Progress) =>
    !tree.quirks.hitTestAnswersLate && valueIfPresent(await observe(tree.unchanged(progress))) === true;
  // A box that is just where it was recorded has come to rest.
  const hasMoved = target.box && !sameBox(shift(target.box, window.box), part);
  const lagMs = hasMoved ? tree.quirks.boxesLagMs : undefined;
  const inWebEngine = tree.quirks.showsWebPages && !popup;
  return { ...found, box: part, point, inPopup: popup !== undefined, inWebEngine, unchanged, lagMs };
}

async function isReadOnly(element: Element): Promise<boolean> {
  const { readOnly, focusable } = await element.states();
  // A drop-down list may show its choice in such a field, and take the focus itself.
  const list = readOnly && !focusable ? await element.parent() : undefined;
  return (await list?.role()) === 'combo box' ? (await list?.state())?.enabled === true : readOnly && focusable;
}

/** A page may draw a menu beyond the pane that holds it. The hit test knows that it is there. */
async function overflowingPart(tree: Tree, element: Element): Promise<Box | undefined> {
  const part = tree.quirks.showsWebPages ? await visiblePart(element, tree.window.box, false) : undefined;
  const hit = part && (await elementAt(tree, pointIn(part), { expected: element }));
  return hit && [hit, ...(await hit.ancestors())].includes(element) ? part : undefined;
}

async function caretPoint(element: Element, caret: Caret, part: Box, mayScroll: boolean): Promise<Point[] | Miss> {
  const [position, twin] = await findCaret(element, caret);
  const words = JSON.stringify(tidy(`${caret.before}${caret.after}`));
  if (!position) return { kind: 'absent', note: `its text has no line ${words}` };
  if (twin) return { kind: 'ambiguous', note: `its text has ${words} more than once` };
  const point = await pointOfCaret(position);
  if (point && contains(part, point)) return [point];
  if (mayScroll) await position.element.setCaret(position.offset);
  return { kind: 'unready', note: `scrolling to ${words}` };
}

/** The box of an open expander takes in its content. Only its title reacts, and that keeps to the upper left corner. */
function titleOfExpander(
  target: Target,
  role: string,
  isOpen: boolean,
  box: Box,
  part: Box,
): Point[] | Miss | undefined {
  if (role !== 'toggle button' || !isOpen || box.height <= TALLEST_TITLE) return undefined;
  const pressed = target.box && target.point && pointIn({ ...target.box, x: 0, y: 0 }, target.point);
  const offset = pressed && pressed.x < box.width && pressed.y < TALLEST_TITLE ? pressed : ARROW_OF_EXPANDER;
  const point = shift(offset, box);
  return contains(part, point) ? [point] : { kind: 'unready', note: 'its title is out of sight' };
}

/** Where it may be pressed, the best first. */
function pressPoints({ point, box: recorded }: Target, role: string, box: Box, part: Box): Point[] {
  // A tick box or an expander may be as wide as its dialog, and react only on its words.
  if (point && recorded && TOGGLES.has(role) && box.width > 4 * box.height) {
    const x = Math.max(part.x + 2, Math.floor(box.x + (point.x * recorded.width * box.height) / recorded.height));
    return [x < part.x + part.width ? { x, y: pointIn(part).y } : pointIn(part)];
  }
  if (!point || BUTTONS.has(role)) return [pointIn(part)];
  const fromCorner = recorded && (role === 'text' || role === 'terminal' || role.startsWith('document'));
  const wanted = fromCorner
    ? { x: Math.floor(box.x + point.x * recorded.width), y: Math.floor(box.y + point.y * recorded.height) }
    : pointIn(box, point);
  // Any blank spot of a container will do, and its end is the likeliest to be blank.
  const spare = isPane(role) ? [0.97, 0.85, 0.7].map((y) => pointIn(part, { x: point.x, y })) : [];
  return [contains(part, wanted) ? wanted : pointIn(part, point), ...spare];
}
