// The elements in open menus and lists.

import type { Box } from '@reprise/schema';
import { contains, overlap, pointIn } from '../../geometry.ts';
import type { Element, Tree } from '../ports/accessibility.ts';
import type { WindowInfo } from '../ports/display.ts';
import { MENU_ITEMS } from './roles.ts';
import { walk } from './walk.ts';

const TALLEST_ITEM = 80;
export const POPUP_ITEMS = new Set([...MENU_ITEMS, 'list item']);

/** The top-level objects that stand for these popups. A menu bar's menus are inside the frame instead. */
export async function popupRoots(tree: Tree, popups: WindowInfo[]): Promise<Element[]> {
  if (!popups.length) return [];
  const tops = (await tree.topLevels()).filter((top) => top !== tree.frame);
  const boxes = await Promise.all(tops.map(async (top) => (await top.states()).showing && top.box()));
  return tops.filter((_, i) => popups.some((popup) => boxes[i] && overlap(boxes[i], popup.box) > 0.5));
}

/** The items that lie in an open menu or list. */
export async function itemsIn(tree: Tree, popup: WindowInfo): Promise<Element[]> {
  const inside = async (roots: Element[]) => {
    const items = await walk(roots, { roles: POPUP_ITEMS });
    const boxes = await Promise.all(items.map((item) => item.box()));
    const isItem = (box?: Box) =>
      box &&
      contains(popup.box, pointIn(box)) &&
      box.width <= popup.box.width &&
      box.width > popup.box.width / 2 &&
      (overlap(box, popup.box) < 0.8 || box.height < TALLEST_ITEM);
    return items.filter((_, i) => isItem(boxes[i]));
  };
  const own = await inside(await popupRoots(tree, [popup]));
  return own.length ? own : inside([tree.frame]);
}

const OPENERS = new Set(['combo box', 'push button', 'toggle button']);
const OPENED = new Set(['list', 'popup menu', 'menu']);
const DEEPEST_OPTION = 12;

/** The drop-down list or menu button in whose list an element lies, outside web pages. */
export async function dropDownOf(element: Element): Promise<Element | undefined> {
  const line = element.quirks.showsWebPages ? [] : [element, ...(await element.ancestors()).slice(0, DEEPEST_OPTION)];
  const roles = await Promise.all(line.map((it) => it.role()));
  return line.find((_, i) => OPENERS.has(roles[i] ?? '') && OPENED.has(roles[i - 1] ?? ''));
}
