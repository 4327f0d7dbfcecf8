import { decodeText } from '@reprise/daemon/config/text';
import { parse } from 'csv-parse/sync';

const DELIMITERS = [', ', '; ', ',', ';', '\t', '|'];
/** The header is looked for in this many rows that are not empty. */
const HEADER_ROWS = 100;

const TOTAL = /^(grand |sub)?(totals?|totale|totaal|sum|summe|gesamt|suma|somme|итого|合计|合計):?$/i;
const UNIT = /^(\p{Sc}|%|\(.{1,12}\)|\[.{1,12}\])$/u;

export interface Row {
  /** Where it starts in the file, from 1. */
  line: number;
  values: Record<string, string>;
}

export interface Sheet {
  rows: Row[];
  /** The parameters that have a column. */
  columns: string[];
  /** The headers that name no parameter. */
  others: string[];
}

interface Line {
  line: number;
  cells: string[];
}

const loosely = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
const filled = (cell: string): boolean => cell.trim() !== '';

function linesOf(text: string, delimiter: string): Line[] {
  let next = 1;
  const records = parse(text, { delimiter, record_delimiter: '\n', relax_column_count: true, relax_quotes: true });
  return records
    .map((cells) => {
      const line = next;
      next += cells.join('').split('\n').length;
      return { line, cells };
    })
    .filter(({ cells }) => cells.some(filled));
}

/** The file as it reads with one delimiter. Its header is the row that names the most parameters. */
function readWith(text: string, delimiter: string, paramOf: (cell: string) => string | undefined) {
  const lines = linesOf(text, delimiter);
  const named = lines.slice(0, HEADER_ROWS).map(({ cells }) => cells.filter(paramOf).length);
  const matches = Math.max(0, ...named);
  const [header, ...body] = lines.slice(named.indexOf(matches));
  const cells = header?.cells ?? [];
  const needed = cells.findLastIndex(paramOf) + 1;
  const misfit = body.find((row) => row.cells.length < needed || row.cells.slice(cells.length).some(filled));
  const stillQuoted = body.filter((row) => row.cells.some((cell) => cell.includes('"'))).length;
  return { header: cells, body, matches, misfit, stillQuoted };
}

function bestReading(text: string, paramOf: (cell: string) => string | undefined) {
  const declared = /^"?sep=(.)"?\n/i.exec(text)?.[1];
  let broken: unknown;
  const readings = (declared ? [declared] : DELIMITERS).flatMap((delimiter) => {
    try {
      return [readWith(text, delimiter, paramOf)];
    } catch (error) {
      broken ??= error;
      return [];
    }
  });
  const [best] = readings.sort(
    (a, b) =>
      b.matches - a.matches || Number(Boolean(a.misfit)) - Number(Boolean(b.misfit)) || a.stillQuoted - b.stillQuoted,
  );
  if (!best?.matches && broken) throw new Error(`it is not valid CSV: ${(broken as Error).message}`);
  return best?.matches ? best : undefined;
}

/** A row of units or totals would be typed into a real app. Whether it is one cannot be known, so the person is asked. */
function refuseLookalikes(body: Line[]): void {
  const [first, last] = [body[0], body.at(-1)];
  if (!first || !last || first === last) return;
  const wordsOf = ({ cells }: Line) => cells.filter(filled).map((cell) => cell.trim());
  const [label = '', ...sums] = wordsOf(last);
  const refusal = ({ line }: Line, kind: string) =>
    new Error(`line ${line} looks like a row of ${kind}. Delete it or, if it is data, move it among the other rows`);
  if (wordsOf(first).every((word) => UNIT.test(word))) throw refusal(first, 'units');
  if (TOTAL.test(label) && sums.length && sums.every((word) => /\d/.test(word))) throw refusal(last, 'totals');
}

/** Reads a CSV file as spreadsheets save it. Headers are matched loosely; values are kept exactly as typed. */
export function readSheet(bytes: Buffer, params: string[]): Sheet {
  if (['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4)))
    throw new Error('it is a workbook; save it as CSV');
  const paramOf = (cell: string): string | undefined => {
    const alike = params.filter((name) => loosely(name) === loosely(cell) && loosely(cell));
    return alike.length === 1 ? alike[0] : params.find((name) => name === cell.trim());
  };
  // DOS ended files with Ctrl+Z, and some exports still do.
  const text = decodeText(bytes).replace(/\r\n?/g, '\n').replaceAll('\x1a', '');
  const reading = bestReading(text, paramOf);
  if (!reading) throw new Error(`no row of it is a header that names the task's parameters (${params.join(', ')})`);

  const { header, body, misfit } = reading;
  const names = header.map(paramOf);
  const columns = names.filter((name) => name !== undefined);
  const twice = columns.find((name, i) => columns.indexOf(name) !== i);
  if (twice) throw new Error(`two columns are named ${twice}`);
  if (misfit)
    throw new Error(`line ${misfit.line} has ${misfit.cells.length} values, and the header has ${header.length}`);

  refuseLookalikes(body);

  const isHeader = ({ cells }: Line) => header.length > 1 && header.every((cell, i) => cell === cells[i]);
  const rows = body
    .filter((row) => !isHeader(row))
    .map(({ line, cells }) => ({
      line,
      values: Object.fromEntries(names.flatMap((name, i) => (name ? [[name, cells[i] ?? '']] : []))),
    }));
  return { rows, columns, others: header.filter((cell, i) => filled(cell) && !names[i]) };
}
