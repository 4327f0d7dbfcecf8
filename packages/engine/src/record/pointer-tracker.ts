// Looks at what is under the pointer while the person pauses, so that it is known before a press.

import type { Box, Point } from '@reprise/schema';
import type { Timer } from '../clock.ts';
import type { Tree } from '../desktop/ports/accessibility.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { InputEvent } from '../desktop/ports/display.ts';
import { BUTTONS, FIELDS, ITEMS } from '../desktop/tree/roles.ts';
import { contains, distance, sameBox } from '../geometry.ts';
import { controlUnder } from './control-under.ts';
import { type WindowAtPoint, windowAt } from './desktop-history.ts';
import { type ElementSnapshot, takeSnapshot } from './element-snapshot.ts';
import { cellOfEditor } from './pointer-target.ts';
import { ReadAhead } from './read-ahead.ts';
import { TimedValues } from './timed-values.ts';

interface HoverSample {
  point: Point;
  place: WindowAtPoint;
  snapshot: Promise<ElementSnapshot | undefined>;
  /** Called off when the pointer leaves, unless a press has claimed it. */
  cancel?: AbortController;
  /** Set once the sight has come. */
  seen?: { snapshot?: ElementSnapshot; at: number };
}

const REST_MS = 20;
const REPAINT_MS = 120;
const REMEMBERED = 8;

function covers({ point: origin, seen }: HoverSample, point: Point): boolean {
  const { target, box } = seen?.snapshot ?? {};
  const whole = [BUTTONS, FIELDS, ITEMS].some((roles) => roles.has(target?.role ?? ''));
  return distance(origin, point) <= 2 || (whole && box !== undefined && contains(box, point));
}

/** Prefers what was read under the pointer, unless the press came before that reading was done: it may show the result. */
async function better(
  live: Promise<ElementSnapshot | undefined>,
  inTime: boolean,
  ahead: Promise<ElementSnapshot | undefined>,
) {
  const [seen, remembered] = await Promise.all([live, ahead]);
  if (!seen || !remembered) return remembered ?? (inTime ? seen : cellOfEditor(seen));
  const same =
    seen.target.name === remembered.target.name && seen.box && remembered.box && sameBox(seen.box, remembered.box);
  if (same) return (await seen.surroundings).unread ? remembered : seen;
  // Firefox fetches names from its page only once it is first asked for one, so that first answer is empty.
  const wasUnnamed = seen.element.id === remembered.element.id && !remembered.target.name;
  return inTime || (wasUnnamed && seen.target.name) ? seen : remembered;
}

export class PointerTracker {
  #pointer?: Point;
  #sample?: HoverSample;
  /** Those that were read to their end, since the last input. */
  readonly #finished: TimedValues<HoverSample>;
  #timer?: Timer;
  #closed = false;
  /** What the pointer has rested on since the last input, oldest first. */
  visited: (ElementSnapshot & { point: Point })[] = [];
  readonly #stop: () => void;
  readonly #readAhead: ReadAhead;

  constructor(private readonly desktop: Desktop) {
    this.#finished = new TimedValues(desktop.clock);
    this.#readAhead = new ReadAhead(desktop);
    const repainted = (box: Box) => {
      if (this.#pointer && contains(box, this.#pointer))
        this.#timer ??= this.desktop.clock.after(REPAINT_MS, () => this.#lookUnderPointer());
    };
    this.#stop = desktop.display.screen.onDamage(repainted);
  }

  moved(point: Point): void {
    this.#pointer = point;
    // A moving pointer would bury the app in questions about everything that it passes.
    if (this.#sample && !covers(this.#sample, point)) {
      this.#sample.cancel?.abort();
      if (this.#finished.latest === this.#sample) this.#finished.clear();
      this.#sample = undefined;
    }
    this.#timer?.cancel();
    this.#timer = this.desktop.clock.after(REST_MS, () => this.#lookUnderPointer());
  }

  /** What was seen before an input may not be true after it. */
  acted(event: InputEvent): void {
    this.#readAhead.acted(event);
    this.#sample = undefined;
    this.#finished.clear();
    this.visited = [];
    this.#timer?.cancel();
    this.#timer = this.desktop.clock.after(REPAINT_MS, () => this.#lookUnderPointer());
  }

  /** What was at the point at that time: as it was seen while the pointer hovered, or else as it is now. */
  snapshotAt(time: number, point: Point, place: WindowAtPoint): Promise<ElementSnapshot | undefined> {
    const fits = (it?: HoverSample) =>
      it && it.place.window?.id === place.window?.id && it.place.popup?.id === place.popup?.id && covers(it, point);
    const sample = [this.#finished.at(time), this.#sample].find(fits) ?? this.#sampleAt(point, place);
    sample.cancel = undefined;
    const inTime = sample.seen !== undefined && sample.seen.at <= time;
    return better(sample.snapshot, inTime, this.#readAhead.snapshotAt(time, point, place));
  }

  close(): void {
    this.#closed = true;
    this.#readAhead.close();
    this.#timer?.cancel();
    this.#stop();
  }

  #lookUnderPointer(): void {
    this.#timer = undefined;
    const { windows } = this.desktop.display;
    const point = this.#pointer;
    if (!point || this.#closed) return;
    if (this.#sample && this.#sample !== this.#finished.latest) return;
    const sample = this.#sampleAt(point, windowAt({ windows: windows.all(), active: windows.active() }, point));
    this.#sample = sample;
    void sample.snapshot.then(async (snapshot) => {
      sample.seen = { snapshot, at: this.desktop.clock.now() };
      const others = this.visited.filter((it) => it.element.id !== snapshot?.element.id);
      if (snapshot && this.#sample === sample) this.visited = [...others, { ...snapshot, point }].slice(-REMEMBERED);
      await snapshot?.surroundings;
      if (this.#sample === sample) this.#finished.set(sample);
    });
  }

  #sampleAt(point: Point, place: WindowAtPoint): HoverSample {
    const { window, popup } = place;
    const inside = popup ?? (window && contains(window.box, point));
    const cancel = new AbortController();
    const find = (tree: Tree) => controlUnder(tree, point, popup);
    return {
      point,
      place,
      snapshot: takeSnapshot(this.desktop, inside ? window : undefined, find, cancel.signal),
      cancel,
    };
  }
}
