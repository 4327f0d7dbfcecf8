// A menu's item, a dialog's button and a page's link may be gone an instant after the press, and a busy app answers late.
// So they are read ahead, while the person is still looking at them.

import type { Point } from '@reprise/schema';
import type { Timer } from '../clock.ts';
import { isBrowser } from '../desktop/apps/profiles.ts';
import type { Element, Tree } from '../desktop/ports/accessibility.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { InputEvent, WindowInfo } from '../desktop/ports/display.ts';
import { pageIn } from '../desktop/tree/content.ts';
import { itemsIn } from '../desktop/tree/popups.ts';
import { walk } from '../desktop/tree/walk.ts';
import { contains, pointIn, sameBox } from '../geometry.ts';
import { Progress } from '../progress.ts';
import { controlAt } from '../target/evidence.ts';
import { labelsHiddenToggle } from './control-under.ts';
import { type WindowAtPoint, windowAt } from './desktop-history.ts';
import { type ElementSnapshot, snapshotOf } from './element-snapshot.ts';
import { TimedValues } from './timed-values.ts';

interface Reading {
  /** The window or popup, as it was then. */
  surface: WindowInfo;
  snapshots: Promise<ElementSnapshot[]>;
}

const READ_MS = 10_000;
const AFTER_INPUT_MS = 150;
const AFTER_PAINT_MS = 1000;
/** What is painted this soon after an input is the app's answer, in which the person may click next. */
const ANSWER_MS = 1000;
const MOST_CONTROLS = 80;
const PICKED = new Set(['static', 'list item', 'menu item', 'tree item']);
const PRESSED = new Set(['push button', 'link']);

export class ReadAhead {
  readonly #menus = new Map<number, Reading>();
  readonly #window: TimedValues<Reading>;
  /** The ids of the words that the page had when it came. */
  readonly #pageWords = new Set<string>();
  #inputAt = Number.NEGATIVE_INFINITY;
  #cancel = new AbortController();
  #timer?: Timer;
  readonly #stops: (() => void)[];

  constructor(private readonly desktop: Desktop) {
    this.#window = new TimedValues(desktop.clock);
    const { screen, windows } = desktop.display;
    const painted = ({ width }: { width: number }) =>
      width > 16 && this.#readSoon(desktop.clock.now() - this.#inputAt < ANSWER_MS ? AFTER_INPUT_MS : AFTER_PAINT_MS);
    this.#stops = [screen.onDamage(painted), windows.onChange(() => this.#windowsChanged())];
    this.#readSoon(0);
  }

  /** After an input the window may show something else, and a key or the wheel may have scrolled a menu. */
  acted({ type }: InputEvent): void {
    const { windows } = this.desktop.display;
    for (const id of this.#menus.keys()) if (type !== 'button' || !windows.get(id)?.visible) this.#menus.delete(id);
    this.#cancel.abort();
    this.#window.clear();
    this.#inputAt = this.desktop.clock.now();
    this.#timer?.cancel();
    this.#timer = undefined;
    this.#readSoon(AFTER_INPUT_MS);
  }

  /** The one control that was read at this point by that time, if there is one. */
  async snapshotAt(time: number, point: Point, { window, popup }: WindowAtPoint): Promise<ElementSnapshot | undefined> {
    const [surface, reading] = popup ? [popup, this.#menus.get(popup.id)] : [window, this.#window.at(time)];
    if (!surface || reading?.surface.id !== surface.id || !sameBox(reading.surface.box, surface.box)) return undefined;
    const there = (await reading.snapshots).filter(({ box }) => box && contains(box, point));
    // Words that have come since lie over the page's own controls, and are read first.
    const isOverlay =
      there[0] &&
      !PRESSED.has(there[0].target.role ?? '') &&
      there.slice(1).every(({ target }) => PRESSED.has(target.role ?? ''));
    return there.length === 1 || isOverlay ? there[0] : undefined;
  }

  close(): void {
    this.#cancel.abort();
    this.#timer?.cancel();
    for (const stop of this.#stops) stop();
  }

  #windowsChanged(): void {
    const { windows } = this.desktop.display;
    const now = { windows: windows.all(), active: windows.active() };
    for (const popup of now.windows.filter((it) => it.kind === 'popup' && it.visible)) {
      const known = this.#menus.get(popup.id);
      const owner = windowAt(now, pointIn(popup.box)).window;
      if (!owner || known?.surface === popup) continue;
      this.#menus.set(popup.id, { surface: popup, snapshots: this.#read(owner, (tree) => itemsIn(tree, popup)) });
    }
    this.#readSoon(AFTER_INPUT_MS);
  }

  #readSoon(ms: number): void {
    if (this.#timer) return;
    const timer = this.desktop.clock.after(ms, async () => {
      const surface = this.desktop.display.windows.active();
      if (surface && (surface.kind === 'dialog' || isBrowser(surface))) {
        this.#cancel = new AbortController();
        const { signal } = this.#cancel;
        const reading = {
          surface,
          snapshots: this.#read(surface, (tree) => controlsOf(tree, this.#pageWords), signal),
        };
        if (this.#window.latest?.surface !== surface) this.#window.set(reading);
        await reading.snapshots;
        if (!signal.aborted) this.#window.set(reading);
      }
      if (timer === this.#timer) this.#timer = undefined;
    });
    this.#timer = timer;
  }

  async #read(
    window: WindowInfo,
    find: (tree: Tree) => Promise<Element[]>,
    signal?: AbortSignal,
  ): Promise<ElementSnapshot[]> {
    const snapshots: ElementSnapshot[] = [];
    try {
      const progress = Progress.on(this.desktop.clock, READ_MS);
      await this.desktop.display.windows.ping(progress, window.id);
      const tree = await this.desktop.accessibility.look(progress, window);
      const elements = tree ? (await find(tree)).slice(0, MOST_CONTROLS) : [];
      if (!tree || signal?.aborted) return snapshots;
      for (const snapshot of await Promise.all(elements.map((element) => snapshotOf(tree, element))))
        if (snapshot) snapshots.push(snapshot);
    } catch {
      // A frozen app leaves nothing to remember.
    }
    return snapshots;
  }
}

/** The buttons and links of a window and, before them, the words that are new in its page, such as a list's options. */
async function controlsOf(tree: Tree, known: Set<string>): Promise<Element[]> {
  const page = await pageIn(tree);
  if (!page) return walk([tree.frame], { roles: PRESSED, state: 'showing' });
  const [pressed = [], words = []] = await Promise.all([
    page.search(PRESSED, 'showing'),
    page.search(PICKED, 'showing'),
  ]);
  const fresh = words.filter(({ id }) => !known.has(id));
  // Much that is new is another page, and not a list that has opened.
  const isList = fresh.length <= MOST_CONTROLS && fresh.length < words.length;
  if (!isList) known.clear();
  if (!isList) for (const { id } of words) known.add(id);
  const picks = await Promise.all((isList ? fresh : []).map(controlAt));
  const isLabel = await Promise.all(picks.map(labelsHiddenToggle));
  return [...new Set([...picks.filter((_, i) => !isLabel[i]), ...pressed])];
}
