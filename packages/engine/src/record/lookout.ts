// Looks at what is under the pointer and what has the focus while the person pauses, so that it is known before a press.
import type { Box, ElementState, Point, Target } from '@reprise/schema';
import type { Element } from '../desktop/atspi/element.ts';
import { BUTTONS, FIELDS, ITEMS, TOPS } from '../desktop/atspi/roles.ts';
import type { Tree } from '../desktop/atspi/tree.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { InputEvent, WindowInfo } from '../desktop/x11/types.ts';
import { contains, distance, intersect, pointIn } from '../geometry.ts';
import { Progress } from '../progress.ts';
import { controlAt, identityOf, type Surroundings, siblingsOf, surroundingsOf } from './evidence.ts';
import { PageMemory } from './page-memory.ts';
import { type Place, placeOf } from './timeline.ts';

/** An element and its evidence. */
export interface Sight {
  tree: Tree;
  element: Element;
  target: Target;
  /** On the screen. */
  box?: Box;
  state?: ElementState;
  surroundings: Promise<Surroundings>;
  siblings?: Target[];
}

interface Glance {
  point: Point;
  place: Place;
  sight: Promise<Sight | undefined>;
  /** Called off when the pointer leaves, unless a press has claimed it. */
  cancel?: AbortController;
  /** Set once the sight has come. */
  seen?: { sight?: Sight };
}

const LOOK_MS = 10_000;
const REST_MS = 20;
const REPAINT_MS = 120;
const REMEMBERED = 8;
/** An element with one of these roles and no name covers something that the tree does not show, such as a canvas. */
const OPAQUE = new Set([...TOPS, 'canvas', 'drawing area', 'unknown', 'layered pane', 'image', 'embedded']);

const CONTAINERS = new Set(['panel', 'filler', 'section', 'viewport']);
const LARGEST_ICON = 64;

function covers({ point: origin, seen }: Glance, point: Point): boolean {
  const { target, box } = seen?.sight ?? {};
  const whole = [BUTTONS, FIELDS, ITEMS].some((roles) => roles.has(target?.role ?? ''));
  return distance(origin, point) <= 2 || (whole && box !== undefined && contains(box, point));
}

export class Lookout {
  #pointer?: Point;
  #glance?: Glance;
  /** The last one that was read to its end, since the last input. */
  #lastGood?: Glance;
  #focus?: { window: number; sight?: Sight };
  readonly #menus = new Map<number, Promise<Tree | undefined>>();
  #inputs = 0;
  #timer?: NodeJS.Timeout;
  #focusTimer?: NodeJS.Timeout;
  #closed = false;
  /** What the pointer has rested on since the last input, oldest first. */
  visited: (Sight & { point: Point })[] = [];
  readonly #stops: (() => void)[];

  readonly #page: PageMemory;

  constructor(private readonly desktop: Desktop) {
    this.#page = new PageMemory(desktop);
    const repainted = (box: Box) => {
      if (this.#pointer && contains(box, this.#pointer))
        this.#timer ??= setTimeout(() => this.#lookUnderPointer(), REPAINT_MS);
    };
    this.#stops = [
      desktop.display.screen.onDamage(repainted),
      desktop.accessibility.onChange(() => this.#lookAtFocusSoon(REST_MS)),
    ];
    this.#lookAtFocusSoon(0);
  }

  moved(point: Point): void {
    this.#pointer = point;
    // A moving pointer would bury the app in questions about everything that it passes.
    if (this.#glance && !covers(this.#glance, point)) {
      this.#glance.cancel?.abort();
      if (this.#lastGood === this.#glance) this.#lastGood = undefined;
      this.#glance = undefined;
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lookUnderPointer(), REST_MS);
  }

  /** An item cannot be read once it has been chosen, so a menu is read as it opens. */
  popupOpened(popup: WindowInfo, owner: WindowInfo | undefined): void {
    const read = async () => {
      if (!owner) return undefined;
      await this.desktop.display.windows.ping(new Progress(LOOK_MS), owner.id);
      const tree = await this.desktop.accessibility.look(new Progress(LOOK_MS), owner);
      await tree?.at(pointIn(popup.box), { popup });
      return tree;
    };
    this.#menus.set(
      popup.id,
      read().catch(() => undefined),
    );
  }

  /** What was seen before an input may not be true after it. */
  acted({ type }: InputEvent): void {
    // A key or the wheel may scroll a menu.
    const { windows } = this.desktop.display;
    for (const id of this.#menus.keys()) if (type !== 'button' || !windows.get(id)?.visible) this.#menus.delete(id);
    this.#inputs++;
    this.#page.forget();
    this.#glance = undefined;
    this.#lastGood = undefined;
    this.#focus = undefined;
    this.visited = [];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lookUnderPointer(), REPAINT_MS);
    this.#lookAtFocusSoon(REPAINT_MS);
  }

  /** What is at the point: as it was seen while the pointer hovered, or else as it is now. */
  sightAt(point: Point, place: Place): Promise<Sight | undefined> {
    const fits = (it?: Glance) =>
      it && it.place.window?.id === place.window?.id && it.place.popup?.id === place.popup?.id && covers(it, point);
    const glance = [this.#lastGood, this.#glance].find(fits) ?? this.#glanceAt(point, place);
    glance.cancel = undefined;
    return glance.sight;
  }

  /** What had the focus before the input that has just come, if that is known. */
  knownFocus(window: WindowInfo | undefined): Sight | undefined {
    return this.#focus?.window === window?.id ? this.#focus?.sight : undefined;
  }

  async focusNow(window: WindowInfo | undefined): Promise<Sight | undefined> {
    const sight = await this.#inspect(window, undefined, (tree) => tree.focused());
    return sight && { ...sight, siblings: await siblingsOf(sight.element).catch(() => []) };
  }

  close(): void {
    this.#closed = true;
    this.#page.close();
    clearTimeout(this.#timer);
    clearTimeout(this.#focusTimer);
    for (const stop of this.#stops) stop();
  }

  #lookUnderPointer(): void {
    this.#timer = undefined;
    const { windows } = this.desktop.display;
    const point = this.#pointer;
    if (!point || this.#closed) return;
    if (this.#glance && this.#glance !== this.#lastGood) return;
    const glance = this.#glanceAt(point, placeOf({ windows: windows.all(), active: windows.active() }, point));
    this.#glance = glance;
    void glance.sight.then(async (sight) => {
      glance.seen = { sight };
      const others = this.visited.filter((it) => it.element.ref[1] !== sight?.element.ref[1]);
      if (sight && this.#glance === glance) this.visited = [...others, { ...sight, point }].slice(-REMEMBERED);
      await sight?.surroundings;
      if (this.#glance === glance) this.#lastGood = glance;
    });
  }

  #glanceAt(point: Point, place: Place): Glance {
    const { window, popup } = place;
    const inside = popup ?? (window && contains(window.box, point));
    const menu = popup && this.#menus.get(popup.id);
    const cancel = new AbortController();
    const sight = this.#inspect(inside ? window : undefined, cancel.signal, async (tree) => {
      const remembered = await (await menu)?.at(point, { popup });
      const hit =
        remembered && (await remembered.role()).includes('item') ? remembered : await tree.at(point, { popup });
      const element = hit && (await controlAt(hit));
      const box = await element?.box();
      if (!element || !box || !contains(box, point) || (popup && !intersect(popup.box, box))) return undefined;
      const role = await element.role();
      const opaque = OPAQUE.has(role) || (CONTAINERS.has(role) && Math.max(box.width, box.height) > LARGEST_ICON);
      const blank = opaque && role !== 'document web' && (TOPS.has(role) || !(await element.words()));
      return blank ? undefined : element;
    });
    return { point, place, sight, cancel };
  }

  #lookAtFocusSoon(ms: number): void {
    this.#focus = undefined;
    clearTimeout(this.#focusTimer);
    const timer = setTimeout(async () => {
      const [inputs, window] = [this.#inputs, this.desktop.display.windows.active()];
      const sight = await this.focusNow(window);
      if (window && inputs === this.#inputs && timer === this.#focusTimer) this.#focus = { window: window.id, sight };
    }, ms);
    this.#focusTimer = timer;
  }

  async #inspect(
    window: WindowInfo | undefined,
    signal: AbortSignal | undefined,
    find: (tree: Tree) => Promise<Element | undefined>,
  ): Promise<Sight | undefined> {
    const recall = this.#page.recall(window);
    try {
      const tree = window && (await this.desktop.accessibility.look(new Progress(LOOK_MS, signal), window));
      const element = tree && (await find(tree));
      if (!tree || !element) return undefined;
      const [box, state, remembered] = await Promise.all([element.box(), element.state(), recall(element)]);
      if (!state) return undefined;
      const known = remembered ?? element;
      const target = await identityOf(known);
      const vanished = async () => target.dom && !(await tree.afresh(element).state());
      const surroundings = surroundingsOf((await known.ancestors()).at(-1) ?? known, known, target)
        .then(async (found) => (!found.near && (await vanished()) ? { unread: true } : found))
        .catch(() => ({ unread: true }));
      return { tree, element, target, box, state, surroundings };
    } catch {
      // A frozen app leaves the pixels as the only evidence.
      return undefined;
    }
  }
}
