// Reads what has the focus while the person pauses, so that it is known before a key.

import type { Timer } from '../clock.ts';
import type { FocusChange } from '../desktop/ports/accessibility.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { InputEvent, WindowInfo } from '../desktop/ports/display.ts';
import { chosenAt } from '../desktop/tree/chosen.ts';
import { announcedFocus, fieldOfSuggestion, focusIn } from '../desktop/tree/focus.ts';
import { BUTTONS, FIELDS, TOPS } from '../desktop/tree/roles.ts';
import { observe, valueIfPresent } from '../observation.ts';
import { siblingsOf } from '../target/evidence.ts';
import { isInSheet } from '../target/target.ts';
import { type ElementSnapshot, takeSnapshot } from './element-snapshot.ts';
import { TimedValues } from './timed-values.ts';

const AFTER_NEWS_MS = 20;
const AFTER_INPUT_MS = 120;
const AFTER_PRESS_MS = 800;

const roleOf = (snapshot: ElementSnapshot | undefined): string => snapshot?.target.role ?? '';

const ifIn = (window: WindowInfo | undefined, snapshot: ElementSnapshot | undefined): ElementSnapshot | undefined =>
  snapshot?.tree.window.id === window?.id ? snapshot : undefined;

async function holdsLetter({ tree, element }: ElementSnapshot, letter: string): Promise<boolean> {
  const around = await tree
    .afresh(element)
    .aroundCaret(200)
    .catch(() => undefined);
  return around?.before.toLowerCase().includes(letter.toLowerCase()) === true;
}

export class FocusTracker {
  readonly #readings: TimedValues<ElementSnapshot>;
  /** What the app itself said had got the focus. A quick typist leaves time for no more than that. */
  readonly #announced: TimedValues<{ id: string; snapshot: Promise<ElementSnapshot | undefined> }>;
  readonly #stop: () => void;
  #timer?: Timer;
  #press?: { time: number; answer(at: number): void };
  /** When the last input came that was no text, and so may have moved the focus. */
  #movedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly desktop: Desktop) {
    this.#readings = new TimedValues(desktop.clock);
    this.#announced = new TimedValues(desktop.clock);
    this.#stop = desktop.accessibility.onChange((news) => {
      if (news) this.#heard(news);
      this.#readSoon(AFTER_NEWS_MS);
    });
    this.#readSoon(0);
  }

  /** What was known before an input may not be true after it. */
  acted(time: number, event: InputEvent): void {
    const isRelease = event.type === 'button' && !event.down;
    if (this.#press && time > this.#press.time && !isRelease) this.#press.answer(time);
    if (event.type !== 'text') this.#movedAt = time;
    this.#readings.clear();
    this.#announced.clear(time);
    this.#readSoon(AFTER_INPUT_MS);
  }

  /** What had the window's focus at a time since the last input, if it had been read by then. */
  at(time: number, window: WindowInfo | undefined): ElementSnapshot | undefined {
    return ifIn(window, this.#readings.at(time));
  }

  /** What got a key at that time. */
  async forKey(time: number, window: WindowInfo | undefined): Promise<ElementSnapshot | undefined> {
    return this.at(time, window) ?? ifIn(window, await this.#announced.at(time)?.snapshot);
  }

  /** What this press has given the focus to, once the app has had time to say so or the next input has come. */
  afterPress(time: number, window: WindowInfo | undefined): Promise<ElementSnapshot | undefined> {
    this.#press?.answer(time);
    return new Promise((resolve) => {
      const { clock } = this.desktop;
      const timer = clock.after(AFTER_PRESS_MS, () => answer(clock.now()));
      const answer = (at: number) => {
        timer.cancel();
        this.#press = undefined;
        resolve(this.#announced.at(at)?.snapshot.then((it) => ifIn(window, it)));
      };
      this.#press = { time, answer };
    });
  }

  /** What got a letter at that time. */
  async forText(time: number, window: WindowInfo | undefined, letter: string): Promise<ElementSnapshot | undefined> {
    const focus = await this.#focusOfLetter(time, window, letter);
    const field = focus && valueIfPresent(await observe(fieldOfSuggestion(focus.element)));
    return field ? takeSnapshot(this.desktop, window, async (tree) => tree.byId(field.id)) : focus;
  }

  /** A letter may move the focus too: into a cell's editor, or on from a field that it has filled. */
  async #focusOfLetter(
    time: number,
    window: WindowInfo | undefined,
    letter: string,
  ): Promise<ElementSnapshot | undefined> {
    const [before, now] = await Promise.all([this.forKey(time, window), this.#read(window)]);
    if (!now) return before;
    if (!before) {
      // A slow app's answer may name the control that a later key has moved on to.
      const mayBeNext = this.#movedAt > time && roleOf(now) !== 'password text';
      return mayBeNext && !(await holdsLetter(now, letter)) ? undefined : now;
    }
    if (letter === ' ' && BUTTONS.has(roleOf(before))) return before;
    // The letter may be in the field by now, and a page's editor draws it beside a hidden field, where a label would be.
    // An app may also show a preview over the field.
    if (now.element.id === before.element.id && roleOf(now) === roleOf(before)) {
      const surroundings = before.surroundings.then((it) => (it.unread ? now.surroundings : it));
      return { ...now, surroundings, value: before.value, target: { ...now.target, label: before.target.label } };
    }
    if (roleOf(now) === 'password text' || now.element.id === before.element.id) return { ...now, value: before.value };
    // An app may be late in telling of a move. The letter shows where it went.
    const mayBeStale = TOPS.has(roleOf(before)) || (FIELDS.has(roleOf(before)) && roleOf(before) !== 'password text');
    if (!mayBeStale || !FIELDS.has(roleOf(now))) return before;
    const [stayed, went] = await Promise.all([holdsLetter(before, letter), holdsLetter(now, letter)]);
    return went && !(stayed && FIELDS.has(roleOf(before))) ? now : before;
  }

  close(): void {
    this.#press?.answer(this.desktop.clock.now());
    this.#timer?.cancel();
    this.#stop();
  }

  #heard({ elementId: id, gained, withinGrid }: FocusChange): void {
    const { desktop } = this;
    const earlier = this.#announced.latest;
    if (!gained) {
      if (earlier?.id === id) this.#announced.set(undefined);
      return;
    }
    const taking = takeSnapshot(desktop, desktop.display.windows.active(), (tree) => announcedFocus(tree, id));
    // Other grids tell of the focus itself, and also move their cursor while another control has the keys.
    const snapshot = withinGrid ? taking.then((it) => (it && isInSheet(it.target) ? it : earlier?.snapshot)) : taking;
    this.#announced.set({ id: withinGrid ? (earlier?.id ?? id) : id, snapshot });
  }

  #readSoon(ms: number): void {
    this.#readings.set(undefined);
    this.#timer?.cancel();
    const timer = this.desktop.clock.after(ms, async () => {
      const snapshot = await this.#read(this.desktop.display.windows.active());
      if (timer === this.#timer) this.#readings.set(snapshot);
    });
    this.#timer = timer;
  }

  async #read(window: WindowInfo | undefined): Promise<ElementSnapshot | undefined> {
    const snapshot = await takeSnapshot(this.desktop, window, (tree) => focusIn(tree));
    if (!snapshot) return undefined;
    const [siblings, chosen] = await Promise.all([
      siblingsOf(snapshot.element).catch(() => []),
      chosenAt(snapshot.element).catch(() => undefined),
    ]);
    return { ...snapshot, siblings, chosen };
  }
}
