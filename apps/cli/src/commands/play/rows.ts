import { readTableFile } from '@reprise/engine/text/table-file/table';

export interface Row {
  /** The line of the file on which it starts, from 1. */
  line: number;
  values: Record<string, string>;
}

export interface Sheet {
  rows: Row[];
  /** The parameters that have a column. */
  columns: string[];
  /** The headers that name no parameter. */
  otherHeaders: string[];
}

const lettersAndDigits = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Reads a CSV file or a workbook whose columns are parameters. Headers are matched loosely. */
export async function readSheet(bytes: Buffer, params: string[]): Promise<Sheet> {
  const paramOf = (cell: string): string | undefined => {
    const alike = params.filter((name) => lettersAndDigits(name) === lettersAndDigits(cell) && lettersAndDigits(cell));
    return alike.length === 1 ? alike[0] : params.find((name) => name === cell.trim());
  };
  const table = await readTableFile(bytes, (cell) => paramOf(cell) !== undefined);
  if (!table) throw new Error(`no row of it is a header that names the task's parameters (${params.join(', ')})`);

  const names = table.header.map(paramOf);
  const columns = names.filter((name) => name !== undefined);
  const twice = columns.find((name, i) => columns.indexOf(name) !== i);
  if (twice) throw new Error(`two columns are named ${twice}`);
  const rows = table.rows.map(({ line, cells }) => ({
    line,
    values: Object.fromEntries(names.flatMap((name, i) => (name ? [[name, cells[i] ?? '']] : []))),
  }));
  return { rows, columns, otherHeaders: table.header.filter((cell, i) => cell.trim() && !names[i]) };
}
