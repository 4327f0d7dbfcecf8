// Tables whose rows and cells are plain children: those of HTML and ARIA, and lists.
import type { Box } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import { contains, pointIn } from '../../../geometry.ts';
import { tidy } from '../../../text/compare.ts';
import type { Element } from '../../ports/accessibility.ts';
import { FIELDS, TOGGLES } from '../roles.ts';
import { shownValueOf } from '../value.ts';
import { inBatches, type ShownRow, type TableContent } from './types.ts';

const ROWS = new Set(['table row', 'list item', 'tree item']);
const CELLS = new Set(['table cell', 'column header', 'row header', 'table column header', 'table row header']);
const EMBEDDED = '\ufffc';
const DEEPEST = 6;
/** Blank space of this many rows is more than padding. */
const ROOM_IN_ROWS = 3;

interface Row {
  element: Element;
  cells: Element[];
  isHeader: boolean;
}

/** The nearest descendants with one of the roles. The rows of a table inside a cell are not among them. */
async function nearest(root: Element, roles: ReadonlySet<string>, depth = 0): Promise<Element[]> {
  const found = await inBatches(await root.children(), async (child) => {
    if (roles.has(await child.role())) return [child];
    return depth < DEEPEST ? nearest(child, roles, depth + 1) : [];
  });
  return found.flat();
}

/** What a cell shows. Its name may be a label for the blind, such as "Amount: 40, sortable". */
async function textOf(element: Element, depth = 0): Promise<string> {
  const [role, text] = await Promise.all([element.role(), element.text()]);
  if (FIELDS.has(role) || role === 'combo box') return (await shownValueOf(element)) ?? '';
  if (TOGGLES.has(role) && !text) return (await element.states()).checked ? 'true' : '';
  if (text && !text.includes(EMBEDDED)) return text;
  const children = depth < DEEPEST ? await element.children() : [];
  const roles = await Promise.all(children.map((it) => it.role()));
  const parts = text ? children.filter((_, i) => roles[i] !== 'static') : children;
  const inner = await Promise.all(parts.map((it) => textOf(it, depth + 1)));
  const isBlock = (i: number) =>
    parts[i] && ['paragraph', 'section', 'push button'].includes(roles[children.indexOf(parts[i])] ?? '');
  let next = -1;
  const whole = text
    ? text.replace(/\ufffc/g, () => (isBlock(++next) ? ` ${inner[next]} ` : (inner[next] ?? '')))
    : inner.join(' ');
  return tidy(whole) || (CELLS.has(role) && children.length ? '' : element.name());
}

const wordsOf = async (cell: Element | undefined): Promise<string> => (cell ? tidy(await textOf(cell)) : '');

async function rowsOf(table: Element): Promise<Row[]> {
  const elements = await nearest(table, ROWS);
  // The tree lists no children of a table that has very many.
  const all = elements.length ? elements : ((await table.search(ROWS, 'visible')) ?? []);
  const rows = await inBatches(all, async (element) => {
    const cells = await nearest(element, CELLS);
    const roles = await Promise.all(cells.map((it) => it.role()));
    const isHeader = roles.filter((role) => role.includes('column header')).length * 2 >= Math.max(1, roles.length);
    const isItem = !cells.length && (await element.role()) !== 'table row';
    return isItem || cells.length ? [{ element, cells: isItem ? [element] : cells, isHeader }] : [];
  });
  return rows.flat();
}

/** The cell over each column, for rows in which cells span several columns or rows. */
async function cellsByPlace(
  row: Row,
  above: (Element | undefined)[],
  columns: (Box | undefined)[],
): Promise<(Element | undefined)[]> {
  const [own, earlier] = await Promise.all(
    [row.cells, above].map((cells) => Promise.all(cells.map((it) => it?.box()))),
  );
  if (!own?.every(Boolean) || !columns.every(Boolean))
    throw new Failure(
      'read_failed',
      'The table could not be read whole: it does not tell which columns the cells of a short row are in',
    );
  const y = Math.min(...own.map((box) => box?.y ?? 0)) + 2;
  return columns.map((column, i) => {
    const at = { x: column ? pointIn(column).x : 0, y };
    const index = own.findIndex((box) => box && at.x >= box.x && at.x < box.x + box.width);
    const fromAbove = earlier?.[i];
    return row.cells[index] ?? (fromAbove && contains(fromAbove, at) ? above[i] : undefined);
  });
}

async function layOut(table: Element) {
  const all = await rowsOf(table);
  const widest = all.reduce<Element[]>((most, { cells }) => (cells.length > most.length ? cells : most), []);
  // One cell across a whole table is a heading, or says that there are no rows.
  const rows = all.filter(({ cells }) => cells.length > 1 || widest.length === 1);
  const isRagged = rows.some(({ cells }) => cells.length < widest.length);
  const columns = isRagged ? await Promise.all(widest.map((it) => it.box())) : [];
  const placed: (Row & { placed: (Element | undefined)[] })[] = [];
  for (const row of rows) {
    const isFull = row.cells.length === widest.length;
    placed.push({ ...row, placed: isFull ? row.cells : await cellsByPlace(row, placed.at(-1)?.placed ?? [], columns) });
  }
  const top = placed.findIndex(({ isHeader }) => !isHeader);
  const headerRows = placed.slice(0, top < 0 ? undefined : top);
  const texts = await Promise.all(headerRows.map((row) => Promise.all(row.placed.map(wordsOf))));
  // Under a header that spans columns, each has its own. An arrow only shows how the table is sorted.
  const headers = widest.map((_, i) => (texts.findLast((row) => row[i])?.[i] ?? '').replace(/\s*[▲▼△▽▴▾↑↓↕⇅]+$/u, ''));
  return { headers, headerRows, body: placed.filter(({ isHeader }) => !isHeader), others: all.length - rows.length };
}

export const pageHeaders = async (table: Element): Promise<string[]> => (await layOut(table)).headers;

/** A table that makes only the rows in sight keeps the room of the others, so that its scroll bar is right. */
async function roomBeyond(table: Element, body: Row[], headerRows: Row[]): Promise<TableContent['hasRoomBeyond']> {
  const [first, last] = [body[0]?.element, body.at(-1)?.element];
  const above = (await first?.ancestors()) ?? [];
  const holders = above.slice(0, above.indexOf(table) + 1);
  const [top, bottom, ...boxes] = await Promise.all([first, last, ...holders].map((it) => it?.box()));
  const view = boxes.at(-1);
  if (!top || !bottom || !view) return {};
  const room = (ROOM_IN_ROWS + headerRows.length) * top.height;
  const [start, end] = [
    Math.min(...boxes.map((it) => it?.y ?? view.y)),
    Math.max(...boxes.map((it) => (it ? it.y + it.height : 0))),
  ];
  // A grid of a fixed height with few rows has room too, but all of it is in sight.
  const isOutOfSight = end > view.y + view.height + 2 || (await table.attributes()).tag === 'table';
  return { first: top.y - start > room + top.height, last: isOutOfSight && end - bottom.y - bottom.height > room };
}

export async function pageContent(table: Element): Promise<TableContent> {
  const { headers, headerRows, body, others } = await layOut(table);
  const { tag, rowcount } = await table.attributes();
  const declared = Number(rowcount);
  const rows = await inBatches(body, async ({ element, placed }): Promise<ShownRow> => {
    const index = declared
      ? Number((await element.attributes()).rowindex ?? (await placed[0]?.attributes())?.rowindex)
      : 0;
    return {
      element,
      cells: await Promise.all(placed.map(wordsOf)),
      number: index ? index - headerRows.length : undefined,
    };
  });
  // Some grids count their header among their rows, and some do not.
  const total = declared > 0 ? Math.max(rows.length, declared - headerRows.length - others) : undefined;
  const hasRoomBeyond = others ? {} : await roomBeyond(table, body, headerRows);
  return { headers, rows, total, isWhole: false, hasRoomBeyond, mayGrow: tag !== 'table' };
}
