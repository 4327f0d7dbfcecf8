// Where an element of a tree can be pressed.

import type { Box, Point, Target } from '@reprise/schema';
import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { elementAt } from '../../desktop/tree/hit-test.ts';
import { longListOf } from '../../desktop/tree/long-list.ts';
import { BUTTONS, FIELDS, ITEMS, MENU_ITEMS, SCROLLERS, TABLES } from '../../desktop/tree/roles.ts';
import { rolesAbove } from '../../desktop/tree/walk.ts';
import { contains, pointIn } from '../../geometry.ts';
import { observe, valueIfPresent } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import type { LocateResult, Search } from '../locator.ts';
import { controlOf } from './control.ts';
import { reveal, visiblePart } from './reveal.ts';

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
  if (!state.enabled && (BUTTONS.has(role) || FIELDS.has(role))) return { kind: 'unready', note: 'it is disabled' };

  const [list] = popups;
  const long = list && (await longListOf(element, list.box));
  if (list && long) return { ...found, box: list.box, point: pointIn(list.box), inPopup: true, ordinal: long.ordinal };
  const inMenu =
    target.popup ?? (MENU_ITEMS.has(role) || role === 'list item' || !box || !contains(window.box, pointIn(box)));
  const popup = box && inMenu ? popups.find((it) => contains(it.box, pointIn(box))) : undefined;
  // An option that is scrolled out of its list claims a place over the window.
  const listed = target.popup || (MENU_ITEMS.has(role) && (await rolesAbove(element)).includes('combo box'));
  const part = listed && !popup ? undefined : await visiblePart(element, (popup ?? window).box, !popup);
  if (!box || !part) {
    const scrolling = input && (await reveal(tree, element, input, listed ? popups[0] : undefined));
    return { kind: 'unready', note: scrolling ? 'scrolling to it' : 'it is out of sight' };
  }
  const point = pressPoint(target, role, box, part);
  const cover = popup ? undefined : await coverAt(tree, element, point, !wheel);
  if (cover) return { kind: 'unready', note: `it is covered by ${await cover.role()} "${await cover.words()}"` };
  // Hit tests that answer late give other answers each time, so such a look cannot be compared with a later one.
  const unchanged = async (progress: Progress) =>
    !tree.quirks.hitTestAnswersLate && valueIfPresent(await observe(tree.unchanged(progress))) === true;
  return { ...found, box: part, point, inPopup: popup !== undefined, unchanged };
}

/** The middle of a button. In text, the same distance from its corner; elsewhere, the same fractions. */
function pressPoint({ point, box: recorded }: Target, role: string, box: Box, part: Box): Point {
  if (!point || BUTTONS.has(role)) return pointIn(part);
  const fromCorner = recorded && (role === 'text' || role === 'terminal' || role.startsWith('document'));
  const wanted = fromCorner
    ? { x: Math.floor(box.x + point.x * recorded.width), y: Math.floor(box.y + point.y * recorded.height) }
    : pointIn(box, point);
  return contains(part, wanted) ? wanted : pointIn(part, point);
}

/** What would get a press at the point instead of the element. */
async function coverAt(tree: Tree, element: Element, point: Point, pressing: boolean): Promise<Element | undefined> {
  const hit = await elementAt(tree, point, { expected: element });
  if (!hit || hit === element) return undefined;
  // A spreadsheet makes a new object for a cell each time that it is asked.
  const [role, hitRole] = await Promise.all([element.role(), hit.role()]);
  if (
    role === 'table cell' &&
    hitRole === role &&
    JSON.stringify(await hit.box()) === JSON.stringify(await element.box())
  )
    return undefined;
  const [above, aboveHit] = await Promise.all([element.ancestors(), hit.ancestors()]);
  if (above.includes(hit)) return undefined;
  if (aboveHit.includes(element)) {
    // A press that was meant for the blank part of a page or pane must not land on a control that has come to be there.
    const between = [hit, ...aboveHit.slice(0, aboveHit.indexOf(element))];
    const roles = await Promise.all(between.map((it) => it.role()));
    const isPane = SCROLLERS.has(role) || TABLES.has(role) || role === 'form';
    return isPane && pressing
      ? between.find((_, i) => [BUTTONS, FIELDS, ITEMS].some((kind) => kind.has(roles[i] ?? '')))
      : undefined;
  }
  // A styled tick box or a field lies under its own label.
  const labels = await element.labelledBy();
  return labels.some((label) => label === hit || aboveHit.includes(label)) ? undefined : hit;
}
