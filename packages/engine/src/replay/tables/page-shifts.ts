// When rows leave a page of a list, those of the next page may move up to it. Going on to that page would leave them out.
import type { Step } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { textOf } from '../../text/liquid.ts';
import { quote } from '../../text/quote.ts';
import type { Row } from '../sources/format.ts';
import { firstWordsOf, ownCellsOf } from './rows.ts';

export const MAY_HAVE_MOVED_UP =
  'Rows left the page before it was turned. If the app counts its pages by rows, others have moved up to it and were not read';

interface Pages {
  /** The marks of all rows that were read. */
  read: Set<string>;
  /** The rows that came to the last page after it was read, each with its marks. */
  unread: Map<Row, string[]>;
  /** Rows have left the last page, and no others were seen to take their place. */
  hasGaps: boolean;
}

/** A loop changes some cells of a row, so any cell that was the row's own shows that it is the same. */
const marksOf = (rows: Row[]): string[][] =>
  ownCellsOf(rows).map((cells, i) => [textOf(rows[i] ?? null), ...cells.map((cell) => JSON.stringify(cell))]);

const hasAny = (marks: Set<string>, ofRow: string[]): boolean => ofRow.some((it) => marks.has(it));

const leftOut = (row: Row): Failure =>
  new Failure(
    'read_failed',
    `The row ${quote(firstWordsOf(row))} moved up to a page after that was read, and would be left out. Read a page again until it has nothing more to do, and only then turn it`,
  );

/** For each `read` of a table inside a `repeat`. */
export class PageShifts {
  readonly #byStep = new Map<Step, Pages>();

  /** Tells whether rows may have been passed over. It throws if some surely were. */
  noteRead(step: Step, rows: Row[], turnedPage: boolean): boolean {
    const pages = this.#byStep.get(step) ?? { read: new Set<string>(), unread: new Map(), hasGaps: false };
    for (const mark of marksOf(rows).flat()) pages.read.add(mark);
    for (const [row, marks] of pages.unread) if (!hasAny(pages.read, marks)) throw leftOut(row);
    this.#byStep.set(step, { read: pages.read, unread: new Map(), hasGaps: pages.hasGaps && !turnedPage });
    return pages.hasGaps && turnedPage;
  }

  /** `now` is what the page shows after a loop has gone through the rows `before`. */
  noteWorked(step: Step, before: Row[], now: Row[]): void {
    const pages = this.#byStep.get(step);
    const marks = marksOf(now);
    const shown = new Set(marks.flat());
    if (!pages || marksOf(before).every((it) => hasAny(shown, it))) return;
    for (const [i, row] of now.entries())
      if (!hasAny(pages.read, marks[i] ?? [])) pages.unread.set(row, marks[i] ?? []);
    pages.hasGaps = now.length < before.length;
  }

  assertAllRead(): void {
    for (const { unread } of this.#byStep.values()) for (const row of unread.keys()) throw leftOut(row);
  }
}
