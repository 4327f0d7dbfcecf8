// A spreadsheet does not tell how far it is used, so it is read until a stretch of it is empty.

import { LIMITS } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import { tidy } from '../../../text/compare.ts';
import { headerIndexOf } from '../../../text/table-file/header.ts';
import type { Element } from '../../ports/accessibility.ts';
import { range, type TableContent } from './types.ts';

const EMPTY_ROWS = 50;
const EMPTY_COLUMNS = 6;
/** The header, and the width of the table, are looked for in this many rows. */
const TOP_ROWS = 12;

const textAt = async (sheet: Element, row: number, column: number): Promise<string> =>
  tidy((await (await sheet.cellAt(row, column))?.text()) ?? '');

async function usedWidth(sheet: Element): Promise<number> {
  const { columns } = await sheet.gridSize();
  let width = 0;
  for (let column = 0; column < Math.min(columns, width + EMPTY_COLUMNS); column++) {
    if ((await Promise.all(range(TOP_ROWS).map((row) => textAt(sheet, row, column)))).some(Boolean)) width = column + 1;
  }
  return width;
}

/** The header, and the rows under it that hold anything. A title above the header is left out, as in a file. */
async function readRows(sheet: Element, mostRows: number) {
  const [columns, { rows: height }] = [range(await usedWidth(sheet)), await sheet.gridSize()];
  const filled: { line: number; cells: string[] }[] = [];
  for (
    let from = 0;
    from < Math.min(height, (filled.at(-1)?.line ?? 0) + EMPTY_ROWS) && filled.length < mostRows;
    from += TOP_ROWS
  ) {
    const batch = range(TOP_ROWS).map(async (i) => ({
      line: from + i + 1,
      cells: await Promise.all(columns.map((column) => textAt(sheet, from + i, column))),
    }));
    filled.push(...(await Promise.all(batch)).filter(({ cells }) => cells.some(Boolean)));
  }
  const at = headerIndexOf(filled.map(({ cells }) => cells));
  return { headers: filled[at]?.cells, rows: filled.slice(at + 1) };
}

export const sheetHeaders = async (sheet: Element): Promise<string[]> =>
  (await readRows(sheet, TOP_ROWS)).headers ?? [];

export async function sheetContent(sheet: Element): Promise<TableContent> {
  const { headers, rows } = await readRows(sheet, LIMITS.rows + 2 * TOP_ROWS);
  if (!headers) throw new Failure('read_failed', 'The sheet cannot be read as a table: no row at its top is a header');
  return { headers, rows, isWhole: true, hasRoomBeyond: {} };
}
