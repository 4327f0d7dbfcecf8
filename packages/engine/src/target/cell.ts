// A cell is known by the key of its row and the header of its column. Its own value is what a task changes, and its
// address is what sorting changes.

import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import type { Table } from '../desktop/tree/table.ts';
import { placeInTable } from '../desktop/tree/table.ts';
import { sameCaption, tidy } from '../text/compare.ts';
import { keyColumns } from './row-key.ts';
import { nearOf, roleOf } from './target.ts';

const SAMPLED_ROWS = 24;

export interface CellEvidence {
  /** What to change in the cell's target. */
  target: Target;
  /** All the words of its row. */
  row: string[];
}

/** Whether the target is a cell that is found by its row. */
export const isKnownByRow = (target: Target): boolean =>
  target.cell?.newRow === true ||
  (target.name === undefined &&
    nearOf(target).length > 0 &&
    (target.role ? roleOf(target) === 'table cell' : target.column !== undefined));

export async function describeCell(element: Element): Promise<CellEvidence | undefined> {
  const place = await placeInTable(element);
  if (!place) return undefined;
  const { table, row, column } = place;
  const first = Math.max(table.isSheet ? 1 : 0, row - SAMPLED_ROWS / 2);
  const last = Math.min(table.isSheet ? row + 4 : await table.rowCount(), first + SAMPLED_ROWS);
  const sampled = Array.from({ length: Math.max(0, last - first) }, (_, i) => first + i).filter((it) => it !== row);
  const [own, headers] = await Promise.all([table.row(row), table.headers()]);
  const words = own.filter(Boolean);
  const hasHeaders = !table.isSheet || (row > 0 && headers.filter(Boolean).length >= 2);
  const headerOf = (at: number) => (hasHeaders && headers[at]) || undefined;
  const header = headerOf(column);
  if (!words.length) {
    const isNewRow = table.isSheet && header && row === (await table.rowCount());
    return isNewRow
      ? { row: [], target: { name: undefined, column: header, cell: { row, column, newRow: true } } }
      : undefined;
  }
  // Reading whole rows of a sheet is slow, so only the columns that this row fills are read.
  const others = await Promise.all(sampled.map((at) => Promise.all(own.map((text, i) => text && table.words(at, i)))));
  let keys = keyColumns(own, others);
  // A list's row is clicked on its name. Any other cell's own words may be the value that the task is about to change.
  const isOwnKey = keys.includes(column) && column === own.findIndex((text) => /\p{L}/u.test(text));
  if (isOwnKey && !table.isSheet)
    return { row: words, target: (await table.element.isGrid()) ? { cell: { row, column, keyHeader: header } } : {} };
  if (!isOwnKey) keys = keyColumns(own.with(column, ''), others);
  const [keyColumn] = keys;
  if (keyColumn === undefined) return { row: words, target: {} };
  const near = keys.map((it) => own[it] ?? '');
  return {
    row: words,
    target: {
      name: undefined,
      label: undefined,
      near,
      column: header,
      cell: { row, column, keyColumn, keyHeader: headerOf(keyColumn) },
    },
  };
}

async function columnOf(table: Table, header?: string, recorded?: number): Promise<number | undefined> {
  if (header === undefined) return recorded;
  const headers = await table.headers();
  const fitting = [...headers.keys()].filter((it) => sameCaption(headers[it] ?? '', header));
  return fitting.length > 1 ? fitting.find((it) => it === recorded) : fitting[0];
}

/** The rows with this key. The same words in another column, such as "Replaces", only mention the row. */
async function rowsWithKey(table: Table, key: string, { cell }: Target): Promise<number[]> {
  const column = (await columnOf(table, cell?.keyHeader, cell?.keyColumn)) ?? cell?.keyColumn;
  const rows = await table.rowsWith(key, column);
  if (column === undefined) return rows;
  const words = await Promise.all(rows.map((row) => table.words(row, column)));
  return rows.filter((_, i) => words[i] === key);
}

/** The cells of a table that fit a target which `isKnownByRow`. */
export async function cellsByRow(table: Table, target: Target): Promise<Element[]> {
  const [column, [key = '', ...more]] = [
    await columnOf(table, target.column, target.cell?.column),
    nearOf(target).map(tidy),
  ];
  if (column === undefined) return [];
  const rows = target.cell?.newRow ? [await table.rowCount()] : await rowsWithKey(table, key, target);
  const cells = rows.map(async (row) => {
    const words = more.length || target.cell?.newRow ? await table.row(row) : [];
    const fits = target.cell?.newRow ? table.isSheet && !words.some(Boolean) : more.every((it) => words.includes(it));
    return (fits && (await table.cell(row, column))) || [];
  });
  return (await Promise.all(cells)).flat();
}

/** Whether an element lies in a cell under this header. */
export async function isInColumn(element: Element, header: string): Promise<boolean> {
  return sameCaption((await headerOver(element)) ?? '', header);
}

/** Whether a cell has a row's name but lies outside the column of such names, and so only mentions that row. */
export async function onlyMentionsRow(element: Element, { cell }: Target): Promise<boolean> {
  const place = cell?.keyHeader && (await placeInTable(element));
  if (!place) return false;
  return ((await columnOf(place.table, cell.keyHeader, cell.column)) ?? place.column) !== place.column;
}

/** The header over the cell that an element lies in. */
export async function headerOver(element: Element): Promise<string | undefined> {
  const place = await placeInTable(element);
  return (place && (await place.table.headers())[place.column]) || undefined;
}
