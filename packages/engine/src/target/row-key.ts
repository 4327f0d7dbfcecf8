const hasLetters = (text: string): boolean => /\p{L}{2}/u.test(text);

/** `4102`, `#17` or `2025-014`, but no amount, date or time. */
const ID = /^#?\p{L}?-?\d+(?:[-/]\d{3,})?\.?$/u;

/** Small numbers with no gap between them may only count the rows, and would then change with their order. */
function isNumbering(texts: string[]): boolean {
  if (!texts.every((it) => /^\d{0,3}\.?$/.test(it))) return false;
  const numbers = texts.filter(Boolean).map(Number);
  return Math.max(...numbers) - Math.min(...numbers) < numbers.length;
}

/**
 * The columns whose words name a row, given some other rows of its table. A column in which every row differs is a
 * key. One in which this row merely happens to be alone, such as the only "Open" among many "Paid", is not. An ID in
 * front counts beside the words, which may be no more than the row's owner of today.
 */
export function keyColumns(row: string[], others: string[][]): number[] {
  const all = [row, ...others];
  const filled = [...row.keys()].filter((column) => row[column]);
  const isKey = (column: number) => {
    const texts = all.map((it) => it[column]).filter(Boolean);
    return new Set(texts).size === texts.length;
  };
  const textsIn = (column: number) => all.map((it) => it[column] ?? '');
  const isSmall = (column: number) => textsIn(column).every((it) => /^\d{0,3}\.?$/.test(it));
  const id = filled.slice(0, 1).find((it) => ID.test(row[it] ?? '') && isKey(it) && !isNumbering(textsIn(it)));
  const worded = filled.filter((column) => hasLetters(row[column] ?? ''));
  const key = worded.find(isKey) ?? id ?? filled.find((column) => isKey(column) && !isSmall(column));
  if (key !== undefined) return [...new Set([key, id ?? key])];
  const columns: number[] = [];
  let rivals = others;
  for (const column of new Set([...worded, ...filled])) {
    const left = rivals.filter((it) => it[column] === row[column]);
    if (!columns.length || left.length < rivals.length) columns.push(column);
    rivals = left;
  }
  return columns;
}
