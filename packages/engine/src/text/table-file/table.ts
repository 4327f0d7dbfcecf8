// Finds the table in a file as people save it: with any delimiter, a title above its header, and empty rows.

import { extentOf, HEADER_ROWS, headerIndexOf, isFilled } from './header.ts';
import { readingsOf, type TableRecord } from './records.ts';
import { isRowOfTotals } from './totals.ts';

const UNIT = /^(\p{Sc}|%|\(.{1,12}\)|\[.{1,12}\])$/u;

export interface FileTable {
  header: string[];
  rows: TableRecord[];
}

/** Whether a cell is the name of a column that the reader is looking for. */
export type IsWanted = (cell: string) => boolean;

/** Splits one reading into header and rows, and counts what speaks for and against it. */
function judge(records: TableRecord[], isWanted?: IsWanted) {
  const named = isWanted && records.slice(0, HEADER_ROWS).map(({ cells }) => cells.filter(isWanted).length);
  const at = named ? named.indexOf(Math.max(1, ...named)) : headerIndexOf(records.map(({ cells }) => cells));
  const header = records[at]?.cells;
  if (!header) return [];
  const rows = records.slice(at + 1);
  const leastCells = isWanted ? header.findLastIndex(isWanted) + 1 : extentOf(header);
  const ragged = rows.find(({ cells }) => cells.length < leastCells || extentOf(cells) > header.length);
  const quotes = rows.filter(({ cells }) => cells.some((cell) => cell.includes('"'))).length;
  const merits = named ? [named[at] ?? 0, Number(!ragged)] : [Number(leastCells > 1), Number(!ragged), -at, leastCells];
  return [{ header, rows, ragged, merits: [...merits, -quotes] }];
}

/** A row of units or totals would be typed into a real app. It might also be data, so the person has to decide. */
function refuseUnitsAndTotals(rows: TableRecord[]): void {
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || first === last) return;
  const wordsOf = ({ cells }: TableRecord) => cells.filter(isFilled).map((cell) => cell.trim());
  const refusal = ({ line }: TableRecord, kind: string) =>
    new Error(`line ${line} looks like a row of ${kind}. Delete it or, if it is data, move it among the other rows`);
  if (wordsOf(first).every((word) => UNIT.test(word))) throw refusal(first, 'units');
  if (isRowOfTotals(last.cells)) throw refusal(last, 'totals');
}

/**
 * Reads a CSV file or an .xlsx workbook. Values are kept exactly as typed. With `isWanted`, the header is the row that
 * has the most wanted cells. It gives `undefined` if no row is a header.
 */
export async function readTableFile(bytes: Buffer, isWanted?: IsWanted): Promise<FileTable | undefined> {
  const { readings, fault } = await readingsOf(bytes);
  const [best] = readings
    .flatMap((records) => judge(records, isWanted))
    .sort((a, b) => b.merits.map((merit, i) => merit - (a.merits[i] ?? 0)).find(Boolean) ?? 0);
  if (fault && (!best || (!isWanted && best.header.length === 1))) throw new Error(fault);
  if (!best) return undefined;
  const { header, rows, ragged } = best;
  if (ragged)
    throw new Error(`line ${ragged.line} has ${ragged.cells.length} values, and the header has ${header.length}`);
  refuseUnitsAndTotals(rows);
  const isHeader = ({ cells }: TableRecord) => header.length > 1 && header.every((cell, i) => cell === cells[i]);
  return { header, rows: rows.filter((row) => !isHeader(row)) };
}
