import { isDeepStrictEqual } from 'node:util';
import type { Box, Point } from '@reprise/schema';
import { area, contains, intersect, pointIn, union } from '../../geometry.ts';
import { Progress } from '../../progress.ts';
import { tidy } from '../../words.ts';
import { type Bus, NoAnswer } from '../dbus.ts';
import type { WindowInfo } from '../ports/display.ts';
import { Element, type Look, type Ref } from './element.ts';
import { cursorIn, isSheet, wordedPart } from './grid.ts';
import { BUTTONS, FIELDS, MENU_ITEMS } from './roles.ts';
import { walk } from './walk.ts';

export interface App {
  root: Ref;
  pid?: number;
  /** `browser`, `gtk4`, or the toolkit's own name in lower case. */
  toolkit: string;
  lastFocused?: Ref;
  roles: Map<string, string>;
  /** The last look. It tells the frame of a window that has not changed since. */
  latest?: Tree;
  /** A connection to the app itself, which spares each call the way through the bus daemon. */
  direct?: Bus;
}

const [SCREEN, WINDOW] = [0, 1];
const DEEPEST = 80;
const TALLEST_ITEM = 80;
const OFFICE = /libreoffice|soffice/i;
const HIT_TEST_MS = 12;
const HIT_TESTS = 12;
const MOST_REPEATED = 400;
const POPUP_ITEMS = new Set([...MENU_ITEMS, 'list item']);

export const overlap = (a: Box, b: Box): number => {
  const shared = intersect(a, b);
  return shared ? area(shared) / area(union(a, b)) : 0;
};

/** One look at one window's accessible objects. */
export class Tree implements Look {
  readonly #elements = new Map<string, Element>();
  readonly #asked: { question: Parameters<Look['call']>; answer: Promise<unknown> }[] = [];
  #scale = 1;
  #origin: Point = { x: 0, y: 0 };
  #frame: Ref;
  /** Another window of the app has the same title and place, so this may be that one's tree. */
  hasTwin = false;

  private constructor(
    private readonly progress: Progress,
    private readonly bus: Bus,
    private readonly app: App,
    readonly window: WindowInfo,
  ) {
    this.#frame = app.root;
  }

  static async open(progress: Progress, bus: Bus, app: App, window: WindowInfo): Promise<Tree | undefined> {
    const known = app.latest?.window === window ? app.latest.again(progress) : undefined;
    if ((await known?.frame.children())?.length) return known;
    const tree = new Tree(progress, bus, app, window);
    const tops = await tree.#known(app.root).children();
    const fits = await Promise.all(tops.map((top) => tree.#fit(top)));
    const [best, rival] = fits.filter((fit) => fit !== undefined).sort((a, b) => b.score - a.score);
    if (!best) return undefined;
    tree.#frame = best.top.ref;
    tree.#scale = best.scale;
    tree.#origin = best.origin;
    tree.hasTwin = rival !== undefined && rival.score > best.score - 0.15;
    // Their boxes were read before the scale was known.
    tree.#elements.clear();
    // A browser without accessibility shows an empty frame.
    if (!(await tree.frame.children()).length) return undefined;
    // Next time the app may have caught up with its window's place or title, or the active one of two alike may tell.
    const certain = best.exact && (!rival || rival.score < best.score - 0.5);
    app.latest = certain ? tree.again(new Progress(0)) : undefined;
    return tree;
  }

  /** How well a top-level object fits the X window, and how its coordinates turn into the screen's. */
  async #fit(top: Element) {
    const [name, extents, states] = await Promise.all([top.name(), top.reportedBox(), top.states()]);
    if (!extents) return undefined;
    const { box, frame, title } = this.window;
    const ratio = box.width / extents.width;
    const scale = ratio > 1.15 ? Math.round(ratio * 4) / 4 : 1;
    const margin = (outer: number, inner: number) => (outer - inner * scale) / 2;
    const origin =
      this.coordinates === WINDOW
        ? {
            x: box.x + margin(box.width, extents.width) - extents.x * scale,
            y: box.y + margin(box.height, extents.height) - extents.y * scale,
          }
        : { x: 0, y: 0 };
    const placed = transform(extents, scale, origin);
    const place = Math.max(overlap(placed, box), overlap(placed, frame));
    const named = name !== '' && (name.startsWith(tidy(title)) || tidy(title).startsWith(name));
    if (place < (named ? 0.3 : 0.7)) return undefined;
    return {
      top,
      scale,
      origin,
      exact: place > 0.9 && named,
      score: place + Number(named) + Number(name === tidy(title)) + Number(states.active) / 10,
    };
  }

  get toolkit(): string {
    return this.app.toolkit;
  }

  get roles(): Map<string, string> {
    return this.app.roles;
  }

  get coordinates(): number {
    return this.toolkit === 'gtk4' ? WINDOW : SCREEN;
  }

  get frame(): Element {
    return this.#known(this.#frame);
  }

  /** The same window at a later moment, or under another deadline. */
  again(progress: Progress = this.progress): Tree {
    const tree = new Tree(progress, this.bus, this.app, this.window);
    tree.#frame = this.#frame;
    tree.#scale = this.#scale;
    tree.#origin = this.#origin;
    return tree;
  }

  /** An element of an earlier look, with its answers forgotten. */
  afresh(element: Element, progress?: Progress): Element {
    return this.again(progress).#known(element.ref);
  }

  async call([destination, path]: Ref, iface: string, member: string, signature = '', body: unknown[] = []) {
    this.progress.check();
    const { direct, root } = this.app;
    const answer = (direct && !direct.closed && destination === root[0] ? direct : this.bus)
      .call({ destination, path, interface: iface, member, signature, body })
      .catch((error: unknown) => (error instanceof NoAnswer ? Promise.reject(error) : undefined));
    if (this.#asked.length <= MOST_REPEATED)
      this.#asked.push({ question: [[destination, path], iface, member, signature, body], answer });
    return answer;
  }

  /**
   * Whether the app still gives every answer of this look, which must only have asked. All the questions go at once,
   * where a new look would wait for one answer to know the next question.
   */
  async unchanged(progress: Progress): Promise<boolean> {
    if (this.#asked.length > MOST_REPEATED) return false;
    const now = this.again(progress);
    const same = await Promise.all(
      this.#asked.map(async ({ question, answer }) => isDeepStrictEqual(await now.call(...question), await answer)),
    );
    return same.every(Boolean);
  }

  element(ref: Ref | undefined): Element | undefined {
    return ref?.[0] && !ref[1].endsWith('/null') ? this.#known(ref) : undefined;
  }

  #known(ref: Ref): Element {
    const key = ref[0] + ref[1];
    const element = this.#elements.get(key) ?? new Element(ref, this);
    this.#elements.set(key, element);
    return element;
  }

  toScreen(extents: Box): Box {
    return transform(extents, this.#scale, this.#origin);
  }

  fromScreen({ x, y }: Point): Point {
    return { x: Math.round((x - this.#origin.x) / this.#scale), y: Math.round((y - this.#origin.y) / this.#scale) };
  }

  /** LibreOffice places what it draws itself as if its window had no menu bar. The GTK widgets among them are right. */
  async sag(element: Element): Promise<number> {
    if (!OFFICE.test(this.window.class)) return 0;
    const line = [element, ...(await element.ancestors())];
    const roles = await Promise.all(line.map((it) => it.role()));
    const pane = roles.includes('filler') ? undefined : await line[roles.indexOf('root pane')]?.reportedBox();
    const { box } = this.window;
    return pane?.y === box.y ? Math.max(0, box.height - pane.height) : 0;
  }

  /** The top-level objects that stand for these popups. A menu bar's menus are inside the frame instead. */
  async popupRoots(popups: WindowInfo[]): Promise<Element[]> {
    if (!popups.length) return [];
    const tops = (await this.#known(this.app.root).children()).filter((top) => top !== this.frame);
    const boxes = await Promise.all(tops.map(async (top) => (await top.states()).showing && top.box()));
    return tops.filter((_, i) => popups.some((popup) => boxes[i] && overlap(boxes[i], popup.box) > 0.5));
  }

  /** The innermost element at a point of the window, or of one of its popups. */
  async at(
    point: Point,
    { popup, expected }: { popup?: WindowInfo; expected?: Element } = {},
  ): Promise<Element | undefined> {
    if (!popup) return this.#hit(point, expected);
    const [root] = await this.popupRoots([popup]);
    const hit = root && (await descend(root, point));
    if (hit && POPUP_ITEMS.has(await hit.role())) return hit;
    const items = await this.itemsIn(popup);
    const boxes = await Promise.all(items.map((item) => item.box()));
    return items.findLast((_, i) => boxes[i] && contains(boxes[i], point)) ?? hit;
  }

  /** The items that lie in an open menu or list. */
  async itemsIn(popup: WindowInfo): Promise<Element[]> {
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
    const own = await inside(await this.popupRoots([popup]));
    return own.length ? own : inside([this.frame]);
  }

  async #hit(point: Point, expected?: Element): Promise<Element> {
    if (OFFICE.test(this.window.class)) return descend((await childByBox(this.frame, point)) ?? this.frame, point);
    if (this.toolkit !== 'browser') return descend(this.frame, point);
    // Chromium asks the page, and answers with its previous hit or a guess until the page has replied.
    await this.frame.childAt(point);
    const first = await this.frame.childAt(point);
    let hit = first && first === expected ? first : await descend(this.frame, point);
    for (let tries = 0; tries < HIT_TESTS && hit !== expected; tries++) {
      await this.progress.sleep(HIT_TEST_MS);
      const earlier = hit;
      hit = await descend(this.frame, point);
      if (hit === earlier && (BUTTONS.has(await hit.role()) || !(await hit.children()).length)) break;
    }
    return hit;
  }

  /** What takes the keys: in a list its current row, and in an open menu its highlighted item. */
  async focused(): Promise<Element | undefined> {
    const outer = (await this.#withFocus()) ?? (await this.#highlighted());
    const isList = outer && (await outer.isGrid()) && !(await isSheet(outer));
    const element = (isList && (await cursorIn(outer))) || outer;
    return (await element?.role()) === 'table cell' ? wordedPart(element) : element;
  }

  /** What the app said had got the focus, if that alone tells what takes the keys in this window. */
  async announced(ref: Ref): Promise<Element | undefined> {
    const element = ref[0] === this.app.root[0] ? this.element(ref) : undefined;
    if (!element || !(await element.ancestors()).includes(this.frame)) return undefined;
    const role = await element.role();
    if (role === 'table cell') return wordedPart(element);
    return FIELDS.has(role) || (BUTTONS.has(role) && role !== 'page tab') ? element : undefined;
  }

  /** While a GTK menu is open, nothing has the focus. */
  async #highlighted(): Promise<Element | undefined> {
    const tops = await this.#known(this.app.root).children();
    const roles = await Promise.all(tops.map((top) => top.role()));
    const roots = [this.frame, ...tops.filter((_, i) => roles[i] === 'window')];
    return (await walk(roots, { roles: MENU_ITEMS, state: 'selected' })).at(-1);
  }

  async #withFocus(): Promise<Element | undefined> {
    const last = this.element(this.app.lastFocused);
    // Qt calls the current tab focused, wherever the keys go.
    const credible = last && (await last.role()) !== 'page tab' && (await last.states()).focused;
    if (credible && (await last.ancestors()).includes(this.frame)) return last;
    const all = await walk([this.frame], { state: 'focused' });
    const roles = await Promise.all(all.map((it) => it.role()));
    const found =
      all.findLast((_, i) => FIELDS.has(roles[i] ?? '')) ??
      all.findLast((it, i) => it !== this.frame && roles[i] !== 'page tab') ??
      all.findLast((it) => it !== this.frame);
    if (found) this.app.lastFocused = found.ref;
    return found;
  }

  /** Spares the next search for the focus. */
  sawFocused(element: Element): void {
    this.app.lastFocused = element.ref;
  }

  /** The terminal widget that is on show. */
  async terminal(): Promise<Element | undefined> {
    const last = this.element(this.app.lastFocused);
    if (
      last &&
      (await last.role()) === 'terminal' &&
      (await last.states()).showing &&
      (await last.ancestors()).includes(this.frame)
    )
      return last;
    return (await walk([this.frame], { roles: new Set(['terminal']) }))[0];
  }

  /** The page that a browser window shows. */
  async page(): Promise<Element | undefined> {
    if (this.toolkit !== 'browser') return undefined;
    const pages = (await this.frame.matches(['document web'], 'showing')) ?? [];
    const areas = await Promise.all(
      pages.map(async (page) => area((await page.box()) ?? { x: 0, y: 0, width: 0, height: 0 })),
    );
    return pages[areas.indexOf(Math.max(...areas))];
  }
}

const transform = ({ x, y, width, height }: Box, scale: number, origin: Point): Box => ({
  x: Math.round(origin.x + x * scale),
  y: Math.round(origin.y + y * scale),
  width: Math.round(width * scale),
  height: Math.round(height * scale),
});

async function descend(from: Element, point: Point): Promise<Element> {
  const path = [from];
  for (let it = from; path.length < DEEPEST; path.push(it)) {
    const hit = await it.childAt(point);
    const next = hit && !path.includes(hit) ? hit : await childByBox(it, point);
    if (!next || path.includes(next)) return it;
    it = next;
  }
  return path.at(-1) ?? from;
}

/** Where the toolkit's own hit test stops short, as GTK 3's does at a notebook. */
async function childByBox(parent: Element, point: Point): Promise<Element | undefined> {
  let children = await parent.children();
  if ((await parent.role()) === 'page tab list') {
    const pages = await Promise.all(children.map(async (tab) => ((await tab.states()).selected ? tab.children() : [])));
    children = [...pages.flat(), ...children];
  }
  if (children.length > 100) return undefined;
  const boxes = await Promise.all(children.map(async (child) => (await child.states()).showing && child.box()));
  return children.findLast((_, i) => boxes[i] && contains(boxes[i], point));
}
