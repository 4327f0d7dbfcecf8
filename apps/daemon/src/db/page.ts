import type { Page, PageQuery } from '@reprise/schema';
import { type Column, lt, type SQL } from 'drizzle-orm';

/** Lists go from new to old, so the rows of the next page are those below the cursor. */
export const belowCursor = (serial: Column, { cursor }: PageQuery): SQL | undefined =>
  cursor === undefined ? undefined : lt(serial, cursor);

/** Makes a page. Fetch one row more than the limit, which shows whether there is a next page. */
export function pageOf<Row extends { serial: number }, Item>(
  rows: Row[],
  { limit }: PageQuery,
  toItem: (row: Row) => Item,
): Page<Item> {
  const shown = rows.slice(0, limit);
  return { items: shown.map(toItem), next: rows.length > limit ? String(shown.at(-1)?.serial) : null };
}
