// Which row of a file or a sheet is its header.

/** The header is looked for in this many rows that are not empty. */
export const HEADER_ROWS = 100;

export const isFilled = (cell: string): boolean => cell.trim() !== '';

export const extentOf = (cells: string[]): number => cells.findLastIndex(isFilled) + 1;

/** A title is narrower than the rows under it, and a header has words. */
export function headerIndexOf(rows: string[][]): number {
  const top = rows.slice(0, HEADER_ROWS);
  const extents = top.map(extentOf).sort((a, b) => a - b);
  const usual = extents[extents.length >> 1] ?? 0;
  return top.findIndex(
    (cells) =>
      extentOf(cells) >= usual && cells.filter(isFilled).length >= Math.min(2, usual) && /\p{L}/u.test(cells.join('')),
  );
}
