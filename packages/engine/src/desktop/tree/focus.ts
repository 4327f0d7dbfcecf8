// Which element takes the keys.

import type { Element, Tree } from '../ports/accessibility.ts';
import { announcedCell, cursorIn, isSheet, wordedPart } from './grid.ts';
import { BUTTONS, FIELDS, MENU_ITEMS } from './roles.ts';
import { rolesAbove, walk } from './walk.ts';

/** What takes the keys: in a list its current row, and in an open menu its highlighted item. */
export async function focusIn(tree: Tree): Promise<Element | undefined> {
  const outer = (await withFocus(tree)) ?? (await highlighted(tree));
  const inGrid =
    outer &&
    (await outer.isGrid()) &&
    ((await isSheet(outer)) ? await announcedCell(tree, outer) : await cursorIn(outer));
  const element = inGrid || outer;
  return (await element?.role()) === 'table cell' ? wordedPart(element) : element;
}

/** What the app said had got the focus, if that alone tells what takes the keys in this window. */
export async function announcedFocus(tree: Tree, id: string): Promise<Element | undefined> {
  const element = tree.byId(id);
  if (!element || !(await element.ancestors()).includes(tree.frame)) return undefined;
  const role = await element.role();
  if (role === 'table cell') return wordedPart(element);
  return FIELDS.has(role) || (BUTTONS.has(role) && role !== 'page tab') ? element : undefined;
}

/** While a GTK menu is open, nothing has the focus. */
async function highlighted(tree: Tree): Promise<Element | undefined> {
  const tops = await tree.topLevels();
  const roles = await Promise.all(tops.map((top) => top.role()));
  const roots = [tree.frame, ...tops.filter((_, i) => roles[i] === 'window')];
  return (await walk(roots, { roles: MENU_ITEMS, state: 'selected' })).at(-1);
}

/** Qt calls the current tab, and the current item of every list, focused wherever the keys go. */
async function isOnlyCurrent(element: Element): Promise<boolean> {
  const role = await element.role();
  if (role !== 'list item' || !element.quirks.currentItemClaimsFocus) return role === 'page tab';
  const list = await (await element.parent())?.states();
  return list?.focused === false && !(await rolesAbove(element)).includes('combo box');
}

async function withFocus(tree: Tree): Promise<Element | undefined> {
  const last = tree.lastFocused();
  const credible = last && (await last.states()).focused && !(await isOnlyCurrent(last));
  if (credible && (await last.ancestors()).includes(tree.frame)) return last;
  const all = await walk([tree.frame], { state: 'focused' });
  const [roles, onlyCurrent] = await Promise.all([
    Promise.all(all.map((it) => it.role())),
    Promise.all(all.map(isOnlyCurrent)),
  ]);
  const found =
    all.findLast((_, i) => FIELDS.has(roles[i] ?? '')) ??
    all.findLast((it, i) => it !== tree.frame && !onlyCurrent[i]) ??
    all.findLast((it, i) => it !== tree.frame && roles[i] !== 'page tab') ??
    all.findLast((it) => it !== tree.frame);
  if (found) tree.rememberFocused(found);
  return found;
}

/** A page reports the highlighted suggestion as having the focus, while letters still go to its field. */
export async function fieldOfSuggestion(focus: Element): Promise<Element | undefined> {
  if (!focus.quirks.showsWebPages || !['list item', 'menu item'].includes(await focus.role())) return undefined;
  const lists = (await focus.ancestors()).slice(0, 3);
  for (const field of (await Promise.all(lists.map((it) => it.controlledBy()))).flat())
    if ((await field.states()).editable) return field;
  return undefined;
}
