// What a run remembers of the rows that it has read, so that it does none twice, and knows a page that it has read before.
import type { Step, Value } from '@reprise/schema';
import { textOf } from '../../text/liquid.ts';
import type { Row } from '../sources/format.ts';

/** `INV-101`, `#17` or `40213`, but no amount, date, or small number that may only count the rows of one page. */
const ID = /^(#?\p{L}+[-_/]?\d[\p{L}\d/_-]*|#\d+|\d{5,}|\d{4}[-/]\d{3,})$/u;

const isRow = (value: Value): value is Record<string, Value> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const firstWordsOf = (row: Value): string =>
  isRow(row) ? (Object.values(row).map(textOf).find(Boolean) ?? '') : '';

/** For each row, the cells whose text no other row has in that column. */
export function ownCellsOf(rows: Row[]): [column: string, text: string][][] {
  const counts = new Map<string, number>();
  const cells = rows.map((row) => Object.entries(row).map(([column, it]): [string, string] => [column, textOf(it)]));
  for (const cell of cells.flat()) counts.set(`${cell}`, (counts.get(`${cell}`) ?? 0) + 1);
  return cells.map((ofRow) => ofRow.filter((cell) => cell[1] && counts.get(`${cell}`) === 1));
}

/** What a loop knows an item by. */
export interface LoopItem {
  value: Value;
  key?: string;
  /** The words by which the loop's steps find it on the screen. */
  foundBy: string[];
}

const CERTAINTIES = ['surely', 'probably', 'perhaps'] as const;
/** `probably`: two rows might look so alike. `perhaps`: it is found by the same words, and differs in others. */
type Certainty = (typeof CERTAINTIES)[number];

/** One time through the list of an `each`. */
export interface Pass {
  /** Whether an earlier pass did the row. `just now`: this one did a row with its key. */
  wasDone(item: LoopItem): Certainty | 'just now' | undefined;
  doRow<T>(item: LoopItem, work: () => Promise<T>): Promise<T>;
}

export class RowMemory {
  /** The rows of tables, each with its ID if its table has a column of them. */
  readonly #read = new WeakMap<object, { id?: string }>();
  /** When the last input for a row was sent. */
  readonly #workedAt = new WeakMap<object, number>();
  /** Of the rows that were read from the screen: the element, and the texts that no other row has. */
  readonly #shown = new WeakMap<object, { elementId?: string; ownTexts: string[] }>();
  /** The rows that the loops are at. */
  readonly #current: Value[] = [];
  /** Inside a `repeat`: what each loop has done in its earlier passes. */
  #done?: Map<Step, Set<string>>;

  constructor(private readonly lastInputAt: () => number) {}

  /** Takes note of the rows in a table, or in the lists of a JSON value. */
  noteRead(rows: Value): void {
    if (isRow(rows)) for (const part of Object.values(rows)) this.noteRead(part);
    if (!Array.isArray(rows)) return;
    const ids = rows.map(firstWordsOf);
    const hasIds = ids.every((id) => ID.test(id)) && new Set(ids).size === ids.length;
    for (const [i, row] of rows.entries()) if (isRow(row)) this.#read.set(row, { id: hasIds ? ids[i] : undefined });
  }

  noteElements(rows: Record<string, Value>[], elementIds: (string | undefined)[]): void {
    const counts = new Map<string, number>();
    const texts = rows.map((row) => [...new Set(Object.values(row).map(textOf))]);
    for (const text of texts.flat()) counts.set(text, (counts.get(text) ?? 0) + 1);
    for (const [i, row] of rows.entries())
      this.#shown.set(row, {
        elementId: elementIds[i],
        ownTexts: texts[i]?.filter((it) => counts.get(it) === 1) ?? [],
      });
  }

  /** The element of a row that a loop is at, if one of these words was in that row alone. */
  elementOfRow(near: string[]): string | undefined {
    const shown = this.#current.flatMap((row) => (isRow(row) && this.#shown.get(row)) || []);
    return shown.findLast(({ ownTexts }) => near.some((it) => ownTexts.includes(it)))?.elementId;
  }

  workedAt(row: object): number | undefined {
    return this.#workedAt.get(row);
  }

  get isRepeating(): boolean {
    return this.#done !== undefined;
  }

  /** A `repeat` goes through pages, and a row may have moved on to the next one. */
  remembering<T>(work: () => Promise<T>): Promise<T> {
    return this.#with(this.#done ?? new Map(), work);
  }

  beginPass(loop: Step): Pass {
    const done = this.#done?.get(loop) ?? new Set<string>();
    this.#done?.set(loop, done);
    // Two rows of one list that look alike are two rows, so what this pass does counts only for later ones.
    const doneNow = new Set<string>();
    const marksOf = ({ value, key, foundBy }: LoopItem): Partial<Record<Certainty, string>> => {
      const read = isRow(value) ? this.#read.get(value) : undefined;
      if (key !== undefined) return { surely: `key ${key}` };
      if (!read) return {};
      const row = `row ${textOf(value)}`;
      if (read.id) return { surely: row, probably: `id ${read.id}` };
      return { probably: row, ...(foundBy.length > 0 && { perhaps: `words ${textOf(foundBy)}` }) };
    };
    const isEarlier = (mark?: string) => mark !== undefined && done.has(mark) && !doneNow.has(mark);
    return {
      wasDone: (item) =>
        item.key !== undefined && doneNow.has(`key ${item.key}`)
          ? 'just now'
          : CERTAINTIES.find((how) => isEarlier(marksOf(item)[how])),
      doRow: async (item, work) => {
        const { value } = item;
        for (const mark of Object.values(marksOf(item))) for (const marks of [done, doneNow]) marks.add(mark);
        this.#current.push(value);
        // A loop inside this one goes through its list anew for each row.
        const result = await this.#with(undefined, work).finally(() => this.#current.pop());
        if (isRow(value)) this.#workedAt.set(value, this.lastInputAt());
        return result;
      },
    };
  }

  async #with<T>(done: Map<Step, Set<string>> | undefined, work: () => Promise<T>): Promise<T> {
    const outer = this.#done;
    this.#done = done;
    try {
      return await work();
    } finally {
      this.#done = outer;
    }
  }
}
