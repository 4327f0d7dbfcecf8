import type { Quirks } from '../../ports/quirks.ts';
import type { ToolkitQuirks } from './toolkit.ts';

/** A header keeps its place when its table is scrolled sideways. The cells move, so they tell how far that was. */
const correctBox: Quirks['correctBox'] = async (element, box, reported) => {
  const grid = (await element.role()) === 'table column header' ? await element.parent() : undefined;
  if (!grid || !(await grid.isGrid())) return box;
  // The cells of the first column may be indented.
  const second = await Promise.all([grid.headerOf(1), grid.cellAt(0, 1)]);
  const [header, cell] = await Promise.all(second.map((it) => it && reported(it)));
  return header && cell && cell.x < header.x ? { ...box, x: box.x + cell.x - header.x } : box;
};

/** Over a header, a table that is scrolled down answers with the cell that has gone under it. */
const correctHit: Quirks['correctHit'] = async (asked, hit) => {
  const grid = (await hit.role()) === 'table cell' ? await hit.parent() : undefined;
  const header = (await grid?.isGrid()) ? await grid?.headerOf(0) : undefined;
  const [over, cell] = header ? await Promise.all([header.box(), hit.box()]) : [];
  if (!over || !cell || cell.y + cell.height / 2 >= over.y + over.height) return hit;
  return asked === grid ? undefined : grid;
};

export const qt: ToolkitQuirks = {
  appliesTo: ({ toolkit }) => toolkit === 'qt',
  quirks: {
    listsFetchRows: true,
    currentItemClaimsFocus: true,
    leavesOutDecoration: true,
    tablesHoldScrollBars: true,
    emptyTablesOnlyListHeaders: true,
    pressMovesDefaultButton: true,
    terminalAddsLineBreak: true,
    correctBox,
    correctHit,
  },
};
