import type { Page, PageQuery } from '@reprise/schema';
import { type Column, lt, type SQL } from 'drizzle-orm';

export const before = (serial: Column, { cursor }: PageQuery): SQL | undefined =>
  cursor === undefined ? undefined : lt(serial, cursor);

/** A page from rows that were fetched with one more than the limit. */
export function pageOf<Row extends { serial: number }, Item>(
  rows: Row[],
  { limit }: PageQuery,
  toItem: (row: Row) => Item,
): Page<Item> {
  const shown = rows.slice(0, limit);
  return { items: shown.map(toItem), next: rows.length > limit ? String(shown.at(-1)?.serial) : null };
}
