// Reads the tables in sight while recording, because a row is often gone once the person has worked on it.

import { isDeepStrictEqual } from 'node:util';
import type { ContentChange, Frame } from '@reprise/schema';
import PQueue from 'p-queue';
import type { Timer } from '../clock.ts';
import type { Element } from '../desktop/ports/accessibility.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import { pageIn } from '../desktop/tree/content.ts';
import { TABLES } from '../desktop/tree/roles.ts';
import { asTable, placeInTable, type Table } from '../desktop/tree/table.ts';
import { contentOf } from '../desktop/tree/table-content/content.ts';
import { range } from '../desktop/tree/table-content/types.ts';
import { walk } from '../desktop/tree/walk.ts';
import { Progress } from '../progress.ts';
import { nearOf } from '../target/target.ts';
import { headerIndexOf } from '../text/table-file/header.ts';
import type { ElementSnapshot } from './element-snapshot.ts';
import type { SeenTable } from './seen-tables.ts';
import type { WindowEvidence } from './window-evidence.ts';

const READ_MS = 5000;
const CLOSING_MS = 2000;
const SAMPLED_ROWS = 30;
const SHEET_TOP_ROWS = 4;
const MOST_TABLES = 6;
const MOST_WINDOWS = 4;
const MOST_READINGS = 300;

type Content = Pick<SeenTable, 'headers' | 'rows' | 'rowCount'>;

/** One row at a time, so that the app stays free to say what is under the pointer. */
async function inTurn(rows: number[], read: (row: number) => Promise<string[]>, until = (_: string[][]) => false) {
  const all: string[][] = [];
  for (const row of rows) if (!until(all)) all.push(await read(row));
  return all;
}

const isFilled = (cells: string[]): boolean => cells.some(Boolean);

async function sampleSheet(sheet: Table): Promise<Content> {
  const top = await inTurn(range(SHEET_TOP_ROWS), (row) => sheet.row(row));
  const columns = range(Math.max(...top.map((cells) => cells.findLastIndex(Boolean) + 1)));
  const all = await inTurn(
    range(SAMPLED_ROWS),
    (row) => Promise.all(columns.map((column) => sheet.words(row, column))),
    (rows) => rows.length > SHEET_TOP_ROWS && !rows.slice(-2).some(isFilled),
  );
  const filled = all.filter(isFilled);
  const at = headerIndexOf(filled);
  const rows = filled.slice(at + 1);
  return {
    headers: filled[at] ?? [],
    rows,
    rowCount: all.length < SAMPLED_ROWS ? rows.length : (await sheet.rowCount()) - 1,
  };
}

async function sample(element: Element, table: Table | undefined): Promise<Content> {
  if (table?.isSheet) return sampleSheet(table);
  const rowCount = table ? await table.rowCount() : (await element.children()).length;
  if (table && rowCount > SAMPLED_ROWS)
    return { headers: await table.headers(), rows: await inTurn(range(SAMPLED_ROWS), (it) => table.row(it)), rowCount };
  if (rowCount > 10 * SAMPLED_ROWS) return { headers: [], rows: [], rowCount };
  const { headers, rows } = await contentOf(element);
  return { headers, rows: rows.map(({ cells }) => cells), rowCount: rows.length };
}

/** All that the person typed, and the words of what they pointed at. */
const wordsOf = ({ event, target, focus, row = [] }: Frame): string[] => [
  ...row,
  ...[target, focus?.element].flatMap((it) => (it ? [it.name ?? '', ...nearOf(it)] : [])),
  event.type === 'text' ? event.text : '',
];

export class TableTracker {
  readonly #readings: (SeenTable & { elementId: Element['id'] })[] = [];
  readonly #waiting = new Set<number>();
  /** A sheet answers slowly, and its window changes at every move of its cursor. */
  readonly #sheetWindows = new Set<number>();
  #restUntil = 0;
  #timer?: Timer;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #closing = new AbortController();

  constructor(
    private readonly desktop: Desktop,
    private readonly evidence: WindowEvidence,
  ) {}

  /** A person may type from a table that they only look at, so the windows behind the active one count too. */
  readVisibleWindows(): void {
    const visible = this.desktop.display.windows.all().filter((it) => it.visible && it.kind === 'normal');
    for (const { id } of visible.slice(0, MOST_WINDOWS)) this.readWindow(id);
  }

  readWindow(id: number): void {
    if (this.#waiting.has(id)) return;
    this.#waiting.add(id);
    this.#enqueue(async () => {
      this.#waiting.delete(id);
      const { accessibility, display, clock } = this.desktop;
      const [window, began] = [display.windows.get(id), clock.now()];
      const tree = window && (await accessibility.look(Progress.on(clock, READ_MS, this.#closing.signal), window));
      if (!tree) return;
      const roles = new Set(['table', 'tree table']);
      const met = await walk([(await pageIn(tree)) ?? tree.frame], { roles, grids: true });
      for (const element of met.slice(0, MOST_TABLES)) await this.#read(id, element);
      // The same app is also asked what is under the pointer, so reading takes at most a third of its time.
      this.#restUntil = clock.now() + 2 * (clock.now() - began);
    });
  }

  changed({ window, url, added }: ContentChange): void {
    const { clock } = this.desktop;
    if (this.#sheetWindows.has(window) || !(url || added.some(({ kind }) => kind === 'cell' || kind === 'data')))
      return;
    this.#timer?.cancel();
    this.#timer = clock.after(Math.max(0, this.#restUntil - clock.now()), () => this.readWindow(window));
  }

  /** The row of a gesture may lie beyond those that were sampled, or in a list, which is read only on demand. */
  touched(snapshot: Promise<ElementSnapshot | undefined>): void {
    this.#enqueue(async () => {
      const { element, tree, target } = (await snapshot) ?? {};
      const at = target?.ancestors?.findIndex(({ role }) => TABLES.has(role)) ?? -1;
      const holder = at < 0 ? undefined : (await element?.ancestors())?.[at];
      if (!element || !tree || !holder) return;
      const latest = () => this.#readings.findLast(({ elementId }) => elementId === holder.id);
      if (!latest() && !this.#sheetWindows.has(tree.window.id)) await this.#read(tree.window.id, holder);
      const reading = latest();
      const place = reading && reading.rowCount >= SAMPLED_ROWS - 1 && (await placeInTable(element));
      if (!place || place.row < SAMPLED_ROWS) return;
      const cells = (await place.table.row(place.row)).slice(0, reading.headers.length);
      if (isFilled(cells) && !reading.rows.some((it) => isDeepStrictEqual(it, cells))) reading.rows.push(cells);
    });
  }

  /** The tables that have to do with these frames. What the others hold is never written down. */
  async close(frames: Frame[]): Promise<SeenTable[]> {
    await Progress.on(this.desktop.clock, CLOSING_MS).race(this.#queue.onIdle());
    this.abort();
    const words = frames.map(wordsOf);
    const said = [words.map((it) => it.at(-1)).join(''), ...words.flat()].join('\n');
    return this.#readings
      .filter(({ rows }) => rows.flat().some((cell) => cell.length > 1 && said.includes(cell)))
      .map(({ elementId: _, ...table }) => table);
  }

  abort(): void {
    this.#timer?.cancel();
    this.#queue.clear();
    this.#closing.abort();
  }

  /** A table that cannot be read only means that no loop is offered for it. */
  #enqueue(work: () => Promise<void>): void {
    if (!this.#closing.signal.aborted) this.#queue.add(work).catch(() => {});
  }

  async #read(windowId: number, element: Element): Promise<void> {
    const at = this.desktop.clock.date().toISOString();
    const window = this.desktop.display.windows.get(windowId);
    if (!window || this.#readings.length >= MOST_READINGS || (await element.attributes())['layout-guess']) return;
    const table = await asTable(element);
    const before = this.#readings.findLast(({ elementId }) => elementId === element.id);
    if (table?.isSheet) this.#sheetWindows.add(windowId);
    if (before?.isSheet) return;
    const content = await sample(element, table);
    if (!content.rows.length || isDeepStrictEqual(before?.rows, content.rows)) return;
    this.#readings.push({
      at,
      elementId: element.id,
      window: await this.evidence.describe(window),
      role: table ? 'table' : await element.role(),
      isSheet: table?.isSheet ?? false,
      ...content,
    });
  }
}
