// A page often draws a field as a frame around a bare input, and a drop-down list as words that it lays over one.

import type { Point } from '@reprise/schema';
import { contains, pointIn } from '../../geometry.ts';
import type { Element } from '../ports/accessibility.ts';
import { FIELDS } from './roles.ts';
import { walk } from './walk.ts';

/** A frame is at most this many times as high as its input. */
const MOST_PADDING = 3;
const TALLEST_FIELD = 100;

/** Whether a plain container of a page is a control: it takes the focus, and has the shape of a one-line field. */
export async function isDrawnField(container: Element): Promise<boolean> {
  if (!container.quirks.showsWebPages || (await container.role()) !== 'section') return false;
  const [{ focusable }, box] = await Promise.all([container.states(), container.box()]);
  return focusable && box !== undefined && box.height <= TALLEST_FIELD && box.width > 2 * box.height;
}

/** The field over or under which a point of its frame lies. At its ends a frame may have icons that the tree lacks. */
export async function fieldFramedBy(frame: Element, point: Point): Promise<Element | undefined> {
  if (!frame.quirks.showsWebPages || (await frame.role()) !== 'section' || (await frame.words())) return undefined;
  const children = await frame.children();
  const roles = await Promise.all(children.map((it) => it.role()));
  const [field, other] = children.filter((_, i) => FIELDS.has(roles[i] ?? '') || roles[i] === 'combo box');
  const [outer, inner] = await Promise.all([frame.box(), field?.box()]);
  if (other || !outer || !inner || outer.height > MOST_PADDING * inner.height) return undefined;
  return contains({ ...outer, x: inner.x, width: inner.width }, point) ? field : undefined;
}

/** The input that follows the choices of a list with several. A press on the room that they leave goes to it. */
export async function fieldAfterChoices(choices: Element, point: Point): Promise<Element | undefined> {
  if (!choices.quirks.showsWebPages || (await choices.role()) !== 'list') return undefined;
  if ((await (await choices.parent())?.role()) !== 'combo box') return undefined;
  const [field, other] = await walk([choices], { roles: FIELDS });
  const box = other ? undefined : await field?.box();
  return box && point.x >= box.x ? field : undefined;
}

/** Those of the elements that only show what a drop-down list has chosen. One that can be searched may be a mere input. */
export async function shownChoicesAmong(frame: Element, elements: Element[]): Promise<Element[]> {
  if (!frame.quirks.showsWebPages) return [];
  const lists = await walk([frame], { roles: new Set(['combo box', 'entry']) });
  const isShownBy = async (list: Element, element: Element) => {
    const [outer, inner, role] = await Promise.all([list.box(), element.box(), list.role()]);
    const isTyped = role === 'entry' && (await element.ancestors()).includes(list);
    return !isTyped && outer !== undefined && inner !== undefined && contains(outer, pointIn(inner));
  };
  const shown = await Promise.all(elements.map((it) => Promise.all(lists.map((list) => isShownBy(list, it)))));
  return elements.filter((_, i) => shown[i]?.includes(true));
}
