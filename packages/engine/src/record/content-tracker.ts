// Follows what the windows say, so that the analysis can learn what each input achieved.

import { isDeepStrictEqual } from 'node:util';
import type { Box, ContentChange, Point } from '@reprise/schema';
import PQueue from 'p-queue';
import type { Timer } from '../clock.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { InputEvent, Unsubscribe } from '../desktop/ports/display.ts';
import { alarmKey, alarmsIn } from '../desktop/tree/alarms.ts';
import { pageIn } from '../desktop/tree/content.ts';
import { kindOfLine, linesOf } from '../desktop/tree/lines.ts';
import { distance, intersect, isCaretSized } from '../geometry.ts';
import { observe } from '../observation.ts';
import { Progress } from '../progress.ts';

interface Reading {
  url?: string;
  lines: string[];
  alarms: string[];
}

const AFTER_PAINT_MS = 120;
/** A browser updates its tree later than its pixels, so a window is read once more after its last paint. */
const TREE_LAG_MS = 500;
const READ_MS = 5000;
const MOST_LINES = 400;
const MOST_CELLS = 300;
const MOST_ADDED = 60;
/** A slow answer may come after the person has gone on to another window. */
const MOST_WINDOWS = 3;
const STILL_PIXELS = 8;

/** The items of `list` that `other` lacks, counting those that repeat. */
function without<T>(list: T[], other: string[], textOf: (item: T) => string): T[] {
  const left = [...other];
  return list.filter((item) => {
    const at = left.indexOf(textOf(item));
    return at < 0 || !left.splice(at, 1);
  });
}

export class ContentTracker {
  /** The windows that were last active, the latest last. */
  readonly #readings = new Map<number, Reading | undefined>();
  readonly #repainted = new Set<number>();
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #stops: Unsubscribe[];
  #timer?: Timer;
  #lateTimer?: Timer;
  #closed = false;
  #restUntil = 0;
  #inputPoint?: Point;
  #moved = false;

  constructor(
    private readonly desktop: Desktop,
    private readonly write: (change: ContentChange) => void,
  ) {
    const { screen, windows } = desktop.display;
    this.#stops = [screen.onDamage((box) => this.#painted(box)), windows.onChange(() => this.#windowsChanged())];
    this.#windowsChanged();
  }

  /** Resolves when the active window has been read, so that what the first input changes can be told. */
  ready(): Promise<void> {
    return this.#queue.add(() => this.#readRepainted());
  }

  heard({ type, point }: InputEvent): void {
    if (type !== 'motion') this.#inputPoint = point;
    this.#moved = distance(point, this.#inputPoint ?? point) > STILL_PIXELS;
  }

  /** Reads what is not read yet, and stops. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const stop of this.#stops) stop();
    this.#timer?.cancel();
    this.#lateTimer?.cancel();
    for (const id of this.#readings.keys()) this.#repainted.add(id);
    await this.#queue.add(() => this.#readRepainted());
  }

  #windowsChanged(): void {
    const { windows } = this.desktop.display;
    for (const id of this.#readings.keys()) {
      if (windows.get(id)) continue;
      this.#readings.delete(id);
      this.#note(id, { alarms: ['exit'] });
    }
    const active = windows.active();
    if (!active || [...this.#readings.keys()].at(-1) === active.id) return;
    const known = this.#readings.get(active.id);
    this.#readings.delete(active.id);
    this.#readings.set(active.id, known);
    for (const id of [...this.#readings.keys()].slice(0, -MOST_WINDOWS)) this.#readings.delete(id);
    if (!known) this.#readSoon(active.id, 0);
  }

  #painted(box: Box): void {
    if (isCaretSized(box)) return;
    for (const id of this.#readings.keys()) {
      const window = this.desktop.display.windows.get(id);
      if (!window?.visible || !intersect(window.box, box)) continue;
      this.#readSoon(id, AFTER_PAINT_MS);
      this.#lateTimer?.cancel();
      this.#lateTimer = this.desktop.clock.after(TREE_LAG_MS, () => this.#readSoon(id, 0));
    }
  }

  #readSoon(id: number, ms: number): void {
    const { clock } = this.desktop;
    if (this.#closed) return;
    this.#repainted.add(id);
    this.#timer ??= clock.after(Math.max(ms, this.#restUntil - clock.now()), async () => {
      const began = clock.now();
      await this.#queue.add(() => this.#readRepainted());
      // The same app is also asked what is under the pointer, so reading takes at most a third of its time.
      this.#restUntil = clock.now() + 2 * (clock.now() - began);
      this.#timer = undefined;
      for (const next of this.#repainted) this.#readSoon(next, AFTER_PAINT_MS);
    });
  }

  async #readRepainted(): Promise<void> {
    const ids = [...this.#repainted];
    this.#repainted.clear();
    // A window that does not answer keeps its last reading, and is compared with that when it paints again.
    for (const id of ids) await observe(this.#read(id));
  }

  async #read(id: number): Promise<void> {
    const { display, accessibility, clock } = this.desktop;
    const window = this.#readings.has(id) ? display.windows.get(id) : undefined;
    const tree = window && (await accessibility.look(Progress.on(clock, READ_MS), window));
    if (!tree) return;
    const afterMove = this.#moved || undefined;
    const [lines, alarms, url] = await Promise.all([
      linesOf(tree, { most: MOST_LINES, mostCells: MOST_CELLS }),
      alarmsIn(tree),
      pageIn(tree).then((page) => page?.url()),
    ]);
    const before = this.#readings.get(id);
    const now = { url, lines: lines.map(({ text }) => text), alarms: alarms.map(alarmKey) };
    if (isDeepStrictEqual(before, now) || !this.#readings.has(id)) return;
    const fresh = before ? without(lines, before.lines, ({ text }) => text) : [];
    const added = await Promise.all(
      fresh.slice(0, MOST_ADDED).map(async (it) => ({ text: it.text, kind: await kindOfLine(it) })),
    );
    this.#readings.set(id, now);
    this.#note(id, {
      url: url === before?.url ? undefined : url,
      added,
      addedMore: (fresh.length > MOST_ADDED && added.at(-1)?.kind !== 'cell') || undefined,
      removed: without(before?.lines ?? [], now.lines, (text) => text),
      alarms: before ? without(alarms, before.alarms, alarmKey).map(({ kind }) => kind) : [],
      afterMove,
    });
  }

  #note(window: number, change: Partial<ContentChange>): void {
    this.write({ at: this.desktop.clock.date().toISOString(), window, added: [], removed: [], alarms: [], ...change });
  }
}
