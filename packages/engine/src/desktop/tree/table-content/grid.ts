// The lists of GTK and Qt.
import { LIMITS } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import type { Element } from '../../ports/accessibility.ts';
import { wordedPart } from '../grid.ts';
import { inBatches, range, type TableContent } from './types.ts';

/** No list is known to fetch fewer rows at a time, so one with fewer has them all. */
const SMALLEST_FETCH = 100;

export async function gridHeaders(grid: Element): Promise<string[]> {
  const columns = range((await grid.gridSize()).columns);
  return Promise.all(columns.map(async (it) => (await (await grid.headerOf(it))?.words()) ?? ''));
}

async function textOfCell(grid: Element, row: number, column: number): Promise<string> {
  const cell = await wordedPart(await grid.cellAt(row, column));
  if (!cell)
    throw new Failure(
      'read_failed',
      `The table could not be read whole: it has no cell ${column + 1} in row ${row + 1}`,
    );
  return (await cell.name()) || ((await cell.states()).checked ? 'true' : '');
}

export async function gridContent(grid: Element): Promise<TableContent> {
  const [{ rows: count }, headers] = await Promise.all([grid.gridSize(), gridHeaders(grid)]);
  const rows = await inBatches(range(Math.min(count, LIMITS.rows + 1)), async (row) => ({
    number: row + 1,
    cells: await Promise.all(headers.map((_, column) => textOfCell(grid, row, column))),
    element: await grid.cellAt(row, 0),
  }));
  return {
    headers,
    rows,
    isWhole: !grid.quirks.listsFetchRows || count < SMALLEST_FETCH,
    hasRoomBeyond: {},
    mayGrow: true,
  };
}
