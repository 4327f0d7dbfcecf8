// Looks at what is under the pointer while the person pauses, so that it is known before a press.
import type { Box, Point } from '@reprise/schema';
import type { Element } from '../desktop/atspi/element.ts';
import { BUTTONS, FIELDS, ITEMS, TOPS } from '../desktop/atspi/roles.ts';
import type { Tree } from '../desktop/atspi/tree.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { InputEvent, WindowInfo } from '../desktop/ports/display.ts';
import { contains, distance, intersect, sameBox } from '../geometry.ts';
import { controlAt } from './evidence.ts';
import { History } from './history.ts';
import { Memory } from './memory.ts';
import { inspect, type Sight } from './sight.ts';
import { type Place, placeOf } from './timeline.ts';

interface Glance {
  point: Point;
  place: Place;
  sight: Promise<Sight | undefined>;
  /** Called off when the pointer leaves, unless a press has claimed it. */
  cancel?: AbortController;
  /** Set once the sight has come. */
  seen?: { sight?: Sight; at: number };
}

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

async function controlUnder(tree: Tree, point: Point, popup: WindowInfo | undefined): Promise<Element | undefined> {
  const hit = await tree.at(point, { popup });
  const element = hit && (await controlAt(hit));
  const box = await element?.box();
  if (!element || !box || !contains(box, point) || (popup && !intersect(popup.box, box))) return undefined;
  const role = await element.role();
  const opaque = OPAQUE.has(role) || (CONTAINERS.has(role) && Math.max(box.width, box.height) > LARGEST_ICON);
  const blank = opaque && role !== 'document web' && (TOPS.has(role) || !(await element.words()));
  return blank ? undefined : element;
}

/** What was seen under the pointer counts, unless the press overtook it. Then what was read ahead does. */
async function better(live: Promise<Sight | undefined>, inTime: boolean, ahead: Promise<Sight | undefined>) {
  const [seen, remembered] = await Promise.all([live, ahead]);
  if (!seen || !remembered) return seen ?? remembered;
  const same =
    seen.target.name === remembered.target.name && seen.box && remembered.box && sameBox(seen.box, remembered.box);
  if (same) return (await seen.surroundings).unread ? remembered : seen;
  return inTime ? seen : remembered;
}

export class Lookout {
  #pointer?: Point;
  #glance?: Glance;
  /** Those that were read to their end, since the last input. */
  readonly #finished = new History<Glance>();
  #timer?: NodeJS.Timeout;
  #closed = false;
  /** What the pointer has rested on since the last input, oldest first. */
  visited: (Sight & { point: Point })[] = [];
  readonly #stop: () => void;
  readonly #memory: Memory;

  constructor(private readonly desktop: Desktop) {
    this.#memory = new Memory(desktop);
    const repainted = (box: Box) => {
      if (this.#pointer && contains(box, this.#pointer))
        this.#timer ??= setTimeout(() => this.#lookUnderPointer(), REPAINT_MS);
    };
    this.#stop = desktop.display.screen.onDamage(repainted);
  }

  moved(point: Point): void {
    this.#pointer = point;
    // A moving pointer would bury the app in questions about everything that it passes.
    if (this.#glance && !covers(this.#glance, point)) {
      this.#glance.cancel?.abort();
      if (this.#finished.latest === this.#glance) this.#finished.clear();
      this.#glance = undefined;
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lookUnderPointer(), REST_MS);
  }

  /** What was seen before an input may not be true after it. */
  acted(event: InputEvent): void {
    this.#memory.acted(event);
    this.#glance = undefined;
    this.#finished.clear();
    this.visited = [];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lookUnderPointer(), REPAINT_MS);
  }

  /** What was at the point at that time: as it was seen while the pointer hovered, or else as it is now. */
  sightAt(time: number, point: Point, place: Place): Promise<Sight | undefined> {
    const fits = (it?: Glance) =>
      it && it.place.window?.id === place.window?.id && it.place.popup?.id === place.popup?.id && covers(it, point);
    const glance = [this.#finished.at(time), this.#glance].find(fits) ?? this.#glanceAt(point, place);
    glance.cancel = undefined;
    const inTime = glance.seen !== undefined && glance.seen.at <= time;
    return better(glance.sight, inTime, this.#memory.sightAt(time, point, place));
  }

  close(): void {
    this.#closed = true;
    this.#memory.close();
    clearTimeout(this.#timer);
    this.#stop();
  }

  #lookUnderPointer(): void {
    this.#timer = undefined;
    const { windows } = this.desktop.display;
    const point = this.#pointer;
    if (!point || this.#closed) return;
    if (this.#glance && this.#glance !== this.#finished.latest) return;
    const glance = this.#glanceAt(point, placeOf({ windows: windows.all(), active: windows.active() }, point));
    this.#glance = glance;
    void glance.sight.then(async (sight) => {
      glance.seen = { sight, at: performance.now() };
      const others = this.visited.filter((it) => it.element.ref[1] !== sight?.element.ref[1]);
      if (sight && this.#glance === glance) this.visited = [...others, { ...sight, point }].slice(-REMEMBERED);
      await sight?.surroundings;
      if (this.#glance === glance) this.#finished.set(glance);
    });
  }

  #glanceAt(point: Point, place: Place): Glance {
    const { window, popup } = place;
    const inside = popup ?? (window && contains(window.box, point));
    const cancel = new AbortController();
    const find = (tree: Tree) => controlUnder(tree, point, popup);
    return { point, place, sight: inspect(this.desktop, inside ? window : undefined, find, cancel.signal), cancel };
  }
}
