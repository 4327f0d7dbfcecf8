// One view of every kind of table: a page's, a grid and a sheet.

import { tidy } from '../../text/compare.ts';
import type { Element, GridPosition } from '../ports/accessibility.ts';
import { cellIn, cellOf, findCells, isSheet, rowCount } from './grid.ts';
import { TABLES } from './roles.ts';

export interface Table {
  element: Element;
  isSheet: boolean;
  /** Of a sheet, as far as it is used. */
  rowCount(): Promise<number>;
  /** Empty where a column has none. Those of a sheet are its first row. */
  headers(): Promise<string[]>;
  cell(row: number, column: number): Promise<Element | undefined>;
  words(row: number, column: number): Promise<string>;
  row(row: number): Promise<string[]>;
  /** The rows in which a cell says exactly these words. It looks in other columns only if the likely one has none. */
  rowsWith(words: string, likelyColumn?: number): Promise<number[]>;
}

const MOST_COLUMNS = 40;
const SHEET = { columns: 26, batch: 25, rows: 50_000 };
const PAGE_CELLS = new Set(['table cell', 'column header', 'row header', 'table column header']);

const range = (length: number, from = 0): number[] => Array.from({ length: Math.max(0, length) }, (_, i) => from + i);

async function rowsIn(
  table: Pick<Table, 'rowCount' | 'words'>,
  columns: number,
  words: string,
  likelyColumn = 0,
): Promise<number[]> {
  const rows = range(await table.rowCount());
  for (const column of new Set([likelyColumn, ...range(columns)])) {
    const texts = await Promise.all(rows.map((row) => table.words(row, column)));
    const found = rows.filter((row) => texts[row] === words);
    if (found.length) return found;
  }
  return [];
}

function gridTable(grid: Element): Table {
  const columns = async () => range(Math.min((await grid.gridSize()).columns, MOST_COLUMNS));
  const cell = async (row: number, column: number) => (await cellIn(grid, row, column))?.element;
  const words = async (row: number, column: number) => (await (await cell(row, column))?.name()) ?? '';
  return {
    element: grid,
    isSheet: false,
    rowCount: () => rowCount(grid),
    headers: async () =>
      Promise.all((await columns()).map(async (it) => (await (await grid.headerOf(it))?.words()) ?? '')),
    cell,
    words,
    row: async (row) => Promise.all((await columns()).map((it) => words(row, it))),
    rowsWith: async (text, likely) => [...new Set((await findCells(grid, text, likely)).map((it) => it.row))],
  };
}

function sheetTable(grid: Element): Table {
  const words = async (row: number, column: number) => tidy((await (await grid.cellAt(row, column))?.text()) ?? '');
  const row = (at: number) => Promise.all(range(SHEET.columns).map((column) => words(at, column)));
  /** A sheet does not tell how far it is used, so its first columns are read until a whole batch of rows is empty. */
  async function countRows(): Promise<number> {
    let used = 0;
    for (let from = 0; from <= used + SHEET.batch && from < SHEET.rows; from += SHEET.batch) {
      const isUsed = async (at: number) => (await words(at, 0)) || (await words(at, 1)) || (await words(at, 2));
      const last = (await Promise.all(range(SHEET.batch, from).map(isUsed))).findLastIndex(Boolean);
      if (last >= 0) used = from + last + 1;
    }
    return used;
  }
  let counted: Promise<number> | undefined;
  const table: Table = {
    element: grid,
    isSheet: true,
    rowCount: () => (counted ??= countRows()),
    headers: () => row(0),
    cell: (at, column) => grid.cellAt(at, column),
    words,
    row,
    rowsWith: (text, likely) => rowsIn(table, SHEET.columns, text, likely),
  };
  return table;
}

/** All the words in a page's cell, also those of its links and other parts. */
async function wordsInCell(cell: Element | undefined): Promise<string> {
  const own = (await cell?.words()) ?? '';
  const inner = own ? [] : await Promise.all(((await cell?.children()) ?? []).map(wordsInCell));
  return own || inner.filter(Boolean).join(' ');
}

/** A row may hold other things between its cells, such as handles for resizing them. */
async function cellsOf(row?: Element): Promise<Element[]> {
  const children = (await row?.children()) ?? [];
  const roles = await Promise.all(children.map((it) => it.role()));
  return children.filter((_, i) => PAGE_CELLS.has(roles[i] ?? ''));
}

async function pageTable(element: Element): Promise<Table & { rows: Element[] }> {
  const all = (await element.search(['table row'], 'visible')) ?? [];
  const top = await cellsOf(all[0]);
  const hasHeaders = (await Promise.all(top.map((it) => it.role()))).some((role) => role.includes('column header'));
  const rows = all.slice(hasHeaders ? 1 : 0);
  const cell = async (row: number, column: number) => (await cellsOf(rows[row]))[column];
  const table: Table = {
    element,
    isSheet: false,
    rowCount: async () => rows.length,
    headers: () => Promise.all((hasHeaders ? top : []).map(wordsInCell)),
    cell,
    words: async (row, column) => wordsInCell(await cell(row, column)),
    row: async (row) => Promise.all((await cellsOf(rows[row])).map(wordsInCell)),
    rowsWith: (text, likely) => rowsIn(table, top.length, text, likely),
  };
  return { ...table, rows };
}

export async function asTable(element: Element): Promise<Table | undefined> {
  if (await element.isGrid()) return (await isSheet(element)) ? sheetTable(element) : gridTable(element);
  return ['table', 'tree table'].includes(await element.role()) ? pageTable(element) : undefined;
}

/** The table and the place of the cell that an element is, or lies in. */
export async function placeInTable(element: Element): Promise<({ table: Table } & GridPosition) | undefined> {
  const inGrid = await cellOf(element);
  if (inGrid) return { table: (await asTable(inGrid.grid)) as Table, row: inGrid.row, column: inGrid.column };
  const line = [element, ...(await element.ancestors())];
  const roles = await Promise.all(line.map((it) => it.role()));
  const at = roles.indexOf('table row');
  const [cell, row, holder] = [line[at - 1], line[at], line[roles.findIndex((role, i) => i > at && TABLES.has(role))]];
  if (!cell || !row || !holder) return undefined;
  const table = await pageTable(holder);
  const position = { row: table.rows.indexOf(row), column: (await cellsOf(row)).indexOf(cell) };
  return position.row < 0 || position.column < 0 ? undefined : { table, ...position };
}
