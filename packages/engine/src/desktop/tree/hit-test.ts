// What lies at a point of the screen.

import type { Point } from '@reprise/schema';
import { contains } from '../../geometry.ts';
import type { Element, Tree } from '../ports/accessibility.ts';
import type { WindowInfo } from '../ports/display.ts';
import { headersOf } from './grid.ts';
import { itemsIn, POPUP_ITEMS, popupRoots } from './popups.ts';
import { BUTTONS, FIELDS, MENU_ITEMS } from './roles.ts';
import { mayShowPage, tabAt } from './tabs.ts';
import { walk } from './walk.ts';

const DEEPEST = 80;

const HIT_TEST_MS = 12;

const HIT_TESTS = 12;

/** The innermost element at a point of the window, or of one of its popups. */
export async function elementAt(
  tree: Tree,
  point: Point,
  { popup, expected }: { popup?: WindowInfo; expected?: Element } = {},
): Promise<Element | undefined> {
  if (!popup) return hitInWindow(tree, point, expected);
  const [root] = await popupRoots(tree, [popup]);
  const hit = root && (await descend(root, point));
  if (hit && POPUP_ITEMS.has(await hit.role())) return hit;
  const items = await itemsIn(tree, popup);
  const boxes = await Promise.all(items.map((item) => item.box()));
  return items.findLast((_, i) => boxes[i] && contains(boxes[i], point)) ?? hit;
}

async function hitInWindow(tree: Tree, point: Point, expected?: Element): Promise<Element> {
  if (tree.quirks.frameHitTestIsWrong) return descend((await childByBox(tree.frame, point)) ?? tree.frame, point);
  if (!tree.quirks.hitTestAnswersLate) return descend(tree.frame, point);
  // The first question only makes the browser ask its page, so ask until the answer is the expected one or stays the same.
  await tree.frame.childAt(point);
  const first = await tree.frame.childAt(point);
  let hit = first && first === expected ? first : await descend(tree.frame, point);
  for (let tries = 0; tries < HIT_TESTS && hit !== expected; tries++) {
    await tree.progress.sleep(HIT_TEST_MS);
    const earlier = hit;
    hit = await descend(tree.frame, point);
    if (hit === earlier && (BUTTONS.has(await hit.role()) || !(await hit.children()).length)) break;
  }
  return (
    (await dropDownOver(hit, point)) ?? (await itemOfMenuAt(hit, point)) ?? (await optionOverPage(hit, point)) ?? hit
  );
}

/** A browser may answer with the bare page where a list has dropped down beyond the box of its container. */
async function optionOverPage(hit: Element, point: Point): Promise<Element | undefined> {
  const lists = (await hit.role()) === 'document web' ? await hit.search(['list box'], 'showing') : undefined;
  const isAtPoint = async (it: Element) => {
    const box = await it.box();
    return box && contains(box, point) ? [it] : [];
  };
  const [list, other] = (await Promise.all((lists ?? []).map(isAtPoint))).flat();
  return list && !other ? childByBox(list, point) : undefined;
}

/** A browser may answer with a whole menu, or a plain box in it, although the point lies on one of its items. */
async function itemOfMenuAt(hit: Element, point: Point): Promise<Element | undefined> {
  const isControl = (role: string) => BUTTONS.has(role) || FIELDS.has(role);
  const line = isControl(await hit.role()) ? [hit] : [hit, ...(await hit.ancestors()).slice(0, 2)];
  const roles = await Promise.all(line.map((it) => it.role()));
  const control = roles.findIndex(isControl);
  const menu = roles[control] === 'menu' ? line[control] : undefined;
  if (!menu) return undefined;
  const items = (await walk([menu], { roles: MENU_ITEMS })).filter((it) => it !== menu);
  const boxes = await Promise.all(items.map((it) => it.box()));
  const [item, other] = items.filter((_, i) => boxes[i] && contains(boxes[i], point));
  return other ? undefined : item;
}

/** Every option of a closed drop-down list claims the list's own box, and a browser's early guess may be any of them. */
async function dropDownOver(hit: Element, point: Point): Promise<Element | undefined> {
  if ((await hit.role()) !== 'menu item') return undefined;
  const list = await (await hit.parent())?.parent();
  const box = (await list?.role()) === 'combo box' ? await list?.box() : undefined;
  return box && contains(box, point) ? list : undefined;
}

/** The title of the bar's open menu. How far that menu reaches is not known, so it stands for every point outside the bar. */
async function openMenuOver(bar: Element, point: Point): Promise<Element | undefined> {
  const [box, menus] = await Promise.all([bar.box(), bar.children()]);
  if (!box || contains(box, point)) return undefined;
  const states = await Promise.all(menus.map((it) => it.states()));
  return menus.find((_, i) => states[i]?.selected);
}

/** Such a window lists its layers from the top down, and a menu that is drawn inside it lies over them all. */
async function hitInLayers(pane: Element, point: Point): Promise<Element> {
  const layers = await pane.children();
  const bar = layers[(await Promise.all(layers.map((it) => it.role()))).indexOf('menu bar')];
  const menu = bar && (await openMenuOver(bar, point));
  if (menu) return menu;
  const [layer] = await childrenAt(layers, point);
  if (!layer) return pane;
  return layer === bar ? ((await childByBox(bar, point)) ?? bar) : descend(layer, point);
}

async function descend(from: Element, point: Point): Promise<Element> {
  const path = [from];
  for (let it = from; path.length < DEEPEST; path.push(it)) {
    if (it.quirks.frameHitTestIsWrong && (await it.role()) === 'layered pane') return hitInLayers(it, point);
    const hit = await it.childAt(point);
    // Over a tab, some toolkits answer with its page. A button there is the one that closes the tab.
    const tab =
      (await it.role()) === 'page tab list' && (await hit?.role()) !== 'push button' && (await tabAt(it, point));
    if (tab) return tab;
    const next = hit && !path.includes(hit) ? hit : await childByBox(it, point);
    if (!next || path.includes(next)) return it;
    it = next;
  }
  return path.at(-1) ?? from;
}

/** Where the toolkit's own hit test stops short, as GTK 3's does at a notebook. */
async function childByBox(parent: Element, point: Point): Promise<Element | undefined> {
  // A grid's own hit test knows only its cells.
  let children = (await parent.isGrid()) ? await headersOf(parent) : await parent.children();
  if ((await parent.role()) === 'page tab list') {
    const pages = await Promise.all(children.map(async (tab) => ((await mayShowPage(tab)) ? tab.children() : [])));
    children = [...pages.flat(), ...children];
  }
  return children.length > 100 ? undefined : (await childrenAt(children, point)).at(-1);
}

async function childrenAt(children: Element[], point: Point): Promise<Element[]> {
  const boxes = await Promise.all(children.map(async (child) => (await child.states()).showing && child.box()));
  return children.filter((_, i) => boxes[i] && contains(boxes[i], point));
}
