// Tables that make their cells on demand: GTK's tree views, Qt's item views and spreadsheets.
import { pointIn } from '../../geometry.ts';
import type { Element, GridPosition, Tree } from '../ports/accessibility.ts';

export interface Cell {
  grid: Element;
  row: number;
  column: number;
  element: Element;
}

const FEW_ROWS = 64;
const SAMPLES = 16;
const ROWS_AT_ONCE = 200;
const MOST_ROWS = 50_000;
const MOST_COLUMNS = 40;
const ORDERS: ((a: string, b: string) => number)[] = [
  new Intl.Collator('en', { numeric: true }).compare,
  (a, b) => (a < b ? -1 : Number(a > b)),
];

const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);

export const rowCount = async (grid: Element): Promise<number> => (await grid.gridSize()).rows;
const columnCount = async (grid: Element): Promise<number> => (await grid.gridSize()).columns;

/** A spreadsheet: its cells are named after their place. */
export const isSheet = async (grid: Element): Promise<boolean> =>
  (await (await grid.parent())?.role()) === 'document spreadsheet';

/** The part of a cell that has words. GTK puts an icon and a text side by side in a nameless cell. */
export async function wordedPart(cell: Element | undefined): Promise<Element | undefined> {
  if (!cell || (await cell.name())) return cell;
  const parts = await cell.children();
  const names = await Promise.all(parts.map((part) => part.name()));
  return parts[names.findIndex(Boolean)] ?? cell;
}

export async function cellIn(grid: Element, row: number, column: number): Promise<Cell | undefined> {
  const element = await wordedPart(await grid.cellAt(row, column));
  return element && { grid, row, column, element };
}

const wordsIn = async (grid: Element, row: number, column: number): Promise<string> =>
  (await (await cellIn(grid, row, column))?.element.name()) ?? '';

/** The cell that an element is, or is a part of. */
export async function cellOf(element: Element): Promise<Cell | undefined> {
  const line = [element, ...(await element.ancestors()).slice(0, 2)];
  for (const [i, grid] of line.entries()) {
    const cell = line[i - 1];
    if (!cell || !(await grid.isGrid())) continue;
    const position = (await isSheet(grid)) ? parseCellAddress(await cell.name()) : await grid.positionOf(cell);
    return position && { grid, ...position, element };
  }
  return undefined;
}

/** The row and column of a sheet's cell such as `D10`. */
export function parseCellAddress(name: string): GridPosition | undefined {
  const [, letters, digits] = /(?:^|\s)([A-Z]{1,3})([1-9]\d*)$/.exec(name.toUpperCase()) ?? [];
  if (!letters) return undefined;
  return { row: Number(digits) - 1, column: [...letters].reduce((sum, it) => sum * 26 + it.charCodeAt(0) - 64, 0) - 1 };
}

/** The cell at which a grid that has the focus takes keys. */
export async function cursorIn(grid: Element): Promise<Element | undefined> {
  const [selected, rows, columns] = await Promise.all([grid.selectedRows(), rowCount(grid), columnCount(grid)]);
  // A selection grows at the cursor, so that is at one of its ends.
  const ends = new Set([...selected.slice(0, 1), ...selected.slice(-1)]);
  const cellsOf = (row: number) => range(0, Math.min(columns, MOST_COLUMNS)).map((column) => grid.cellAt(row, column));
  const cells = await Promise.all(
    ends.size ? [...ends].flatMap(cellsOf) : range(0, Math.min(rows, FEW_ROWS)).map((row) => grid.cellAt(row, 0)),
  );
  const states = await Promise.all(cells.map((cell) => cell?.states()));
  return cells.find((_, i) => states[i]?.focused) ?? (ends.size === 1 ? cells[0] : undefined);
}

/** The words of the other cells in a cell's row. */
export async function rowWords({ grid, row, column }: Cell): Promise<string[]> {
  const others = range(0, Math.min(await columnCount(grid), MOST_COLUMNS)).filter((it) => it !== column);
  return (await Promise.all(others.map((it) => wordsIn(grid, row, it)))).filter(Boolean);
}

export async function headersOf(grid: Element): Promise<Element[]> {
  const columns = range(0, Math.min(await columnCount(grid), MOST_COLUMNS));
  return (await Promise.all(columns.map((column) => grid.headerOf(column)))).filter((it) => it !== undefined);
}

/** Some cells of a column, for a report of what is there. */
export async function someCells(grid: Element, column = 0): Promise<Cell[]> {
  const rows = range(0, Math.min(await rowCount(grid), ROWS_AT_ONCE));
  return (await Promise.all(rows.map((row) => cellIn(grid, row, column)))).filter((it) => it !== undefined);
}

/** The cells that say exactly `words`: those of the likely column if it has any, else those of every column. */
export async function findCells(grid: Element, words: string, likelyColumn = 0): Promise<Cell[]> {
  const [rows, columns] = await Promise.all([rowCount(grid), columnCount(grid)]);
  const inColumn = async (column: number) => {
    const read = (row: number) => wordsIn(grid, row, column);
    const found = (rows > FEW_ROWS && (await bisect(rows, read, words))) || (await scan(rows, read, words));
    return (await Promise.all(found.map((row) => cellIn(grid, row, column)))).filter((it) => it !== undefined);
  };
  const likely = likelyColumn < columns ? await inColumn(likelyColumn) : [];
  if (likely.length) return likely;
  const cells: Cell[] = [];
  for (const column of range(0, Math.min(columns, MOST_COLUMNS))) {
    if (column !== likelyColumn) cells.push(...(await inColumn(column)));
  }
  return cells;
}

type Read = (row: number) => Promise<string>;

async function scan(rows: number, read: Read, words: string): Promise<number[]> {
  const found: number[] = [];
  for (let from = 0; from < Math.min(rows, MOST_ROWS); from += ROWS_AT_ONCE) {
    const batch = range(from, Math.min(rows, from + ROWS_AT_ONCE));
    const texts = await Promise.all(batch.map(read));
    found.push(...batch.filter((_, i) => texts[i] === words));
  }
  return found;
}

/** In a sorted column, twins are neighbours. `undefined` if the column does not look sorted, or the words were not met. */
async function bisect(rows: number, read: Read, words: string): Promise<number[] | undefined> {
  const samples = await Promise.all(range(0, SAMPLES).map((i) => read(Math.floor(((i + 0.5) * rows) / SAMPLES))));
  const order = ORDERS.flatMap((it) => [it, (a: string, b: string) => it(b, a)]).find((compare) =>
    samples.every((sample, i) => i === 0 || compare(samples[i - 1] ?? '', sample) < 0),
  );
  if (!order) return undefined;
  let [low, high] = [0, rows];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (order(await read(middle), words) < 0) low = middle + 1;
    else high = middle;
  }
  const found: number[] = [];
  for (let row = low; row < rows && (await read(row)) === words; row++) found.push(row);
  return found.length ? found : undefined;
}

/** Where a sheet's cursor is. A sheet tells only when that moves, so at first the cells in sight are asked. */
export async function sheetCursor(tree: Tree, sheet: Element): Promise<GridPosition | undefined> {
  const grid = tree.byId(sheet.id);
  const hasCursor = async (it?: GridPosition) =>
    it && (await (await grid?.cellAt(it.row, it.column))?.states())?.focused;
  const positionOf = async (cell?: Element) => parseCellAddress((await cell?.name()) ?? '');
  const announced = grid && (await announcedCell(tree, grid));
  if (announced) return positionOf(announced);
  const box = await grid?.box();
  if (!grid || !box) return undefined;
  const corners = [0.005, 0.99].map(async (at) => positionOf(await grid.childAt(pointIn(box, { x: at, y: at }))));
  const [first, last] = await Promise.all(corners);
  for (const row of first && last ? range(Math.max(0, first.row - 1), last.row + 2) : []) {
    const inRow = range(first?.column ?? 0, (last?.column ?? 0) + 1).map((column) => ({ row, column }));
    const found = (await Promise.all(inRow.map(hasCursor))).findIndex(Boolean);
    if (found >= 0) return inRow[found];
  }
  return undefined;
}

/** The cell that a sheet last said had the cursor, if it still has. */
export async function announcedCell(tree: Tree, sheet: Element): Promise<Element | undefined> {
  const position = parseCellAddress((await tree.lastActiveCell()?.name()) ?? '');
  const cell = position && (await sheet.cellAt(position.row, position.column));
  return (await cell?.states())?.focused ? cell : undefined;
}
