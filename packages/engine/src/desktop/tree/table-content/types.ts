import type { Element } from '../../ports/accessibility.ts';

export interface ShownRow {
  cells: string[];
  /** What to scroll into view for it. */
  element?: Element;
  /** Its place among all rows, from 1, where the app tells. */
  number?: number;
}

/** The rows that a table has made so far. */
export interface TableContent {
  headers: string[];
  rows: ShownRow[];
  /** How many rows it says that it has. */
  total?: number;
  /** No scrolling could bring more. */
  isWhole: boolean;
  /** It has blank space at this end, where rows may be made once that is in sight. */
  hasRoomBeyond: { first?: boolean; last?: boolean };
  /** It may fetch more rows when it is scrolled to its last. */
  mayGrow?: boolean;
}

/** Enough to keep an app busy, and few enough for each question to be answered in time. */
const ROWS_AT_ONCE = 50;

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

export async function inBatches<T, R>(items: T[], ask: (item: T) => Promise<R>): Promise<R[]> {
  const answers: R[] = [];
  for (let i = 0; i < items.length; i += ROWS_AT_ONCE)
    answers.push(...(await Promise.all(items.slice(i, i + ROWS_AT_ONCE).map(ask))));
  return answers;
}
