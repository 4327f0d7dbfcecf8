import { PHRASES } from '../phrases.ts';

/** A word such as "Total", with only numbers after it. */
export function isRowOfTotals(cells: string[]): boolean {
  // A cell that spans columns gives its words once for each.
  const [label = '', ...sums] = new Set(cells.map((cell) => cell.trim()).filter(Boolean));
  return PHRASES.total.test(label) && sums.length > 0 && sums.every((word) => /\d/.test(word));
}
