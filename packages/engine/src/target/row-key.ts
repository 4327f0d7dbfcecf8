const hasLetters = (text: string): boolean => /\p{L}{2}/u.test(text);

/**
 * The columns whose words name a row, given some other rows of its table. A column in which every row differs is a
 * key. One in which this row merely happens to be alone, such as the only "Open" among many "Paid", is not.
 */
export function keyColumns(row: string[], others: string[][]): number[] {
  const all = [row, ...others];
  const filled = [...row.keys()].filter((column) => row[column]);
  const isKey = (column: number) => {
    const texts = all.map((it) => it[column]).filter(Boolean);
    return new Set(texts).size === texts.length;
  };
  // Small whole numbers may only count the rows, and would then change with their order.
  const isNumbering = (column: number) => all.every((it) => /^\d{0,3}\.?$/.test(it[column] ?? ''));
  const worded = filled.filter((column) => hasLetters(row[column] ?? ''));
  const key = worded.find(isKey) ?? filled.find((column) => isKey(column) && !isNumbering(column));
  if (key !== undefined) return [key];
  const columns: number[] = [];
  let rivals = others;
  for (const column of new Set([...worded, ...filled])) {
    const left = rivals.filter((it) => it[column] === row[column]);
    if (!columns.length || left.length < rivals.length) columns.push(column);
    rivals = left;
  }
  return columns;
}
