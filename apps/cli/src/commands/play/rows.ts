import { decodeText } from '@reprise/daemon/config/text';
import { parse } from 'csv-parse/sync';

const DELIMITERS = [', ', '; ', ',', ';', '\t', '|'];
/** The header is looked for in this many rows that are not empty. */
const HEADER_ROWS = 100;

const TOTAL = /^(grand |sub)?(totals?|totale|totaal|sum|summe|gesamt|suma|somme|итого|合计|合計):?$/i;
const UNIT = /^(\p{Sc}|%|\(.{1,12}\)|\[.{1,12}\])$/u;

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

interface CsvRecord {
  line: number;
  cells: string[];
}

const lettersAndDigits = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
const isFilled = (cell: string): boolean => cell.trim() !== '';

function parseRecords(text: string, delimiter: string): CsvRecord[] {
  let next = 1;
  const records = parse(text, { delimiter, record_delimiter: '\n', relax_column_count: true, relax_quotes: true });
  return records
    .map((cells) => {
      const line = next;
      next += cells.join('').split('\n').length;
      return { line, cells };
    })
    .filter(({ cells }) => cells.some(isFilled));
}

/**
 * Reads the file with one delimiter, and counts what speaks for and against it. Its header is the row that names the
 * most parameters.
 */
function readWith(text: string, delimiter: string, paramOf: (cell: string) => string | undefined) {
  const lines = parseRecords(text, delimiter);
  const named = lines.slice(0, HEADER_ROWS).map(({ cells }) => cells.filter(paramOf).length);
  const matches = Math.max(0, ...named);
  const [header, ...body] = lines.slice(named.indexOf(matches));
  const cells = header?.cells ?? [];
  const leastCells = cells.findLastIndex(paramOf) + 1;
  const raggedRow = body.find((row) => row.cells.length < leastCells || row.cells.slice(cells.length).some(isFilled));
  const rowsWithQuotes = body.filter((row) => row.cells.some((cell) => cell.includes('"'))).length;
  return { header: cells, body, matches, raggedRow, rowsWithQuotes };
}

/**
 * Tries each delimiter. The best names the most parameters, then has no row of another length, then leaves the fewest
 * quotes.
 */
function bestReading(text: string, paramOf: (cell: string) => string | undefined) {
  const declared = /^"?sep=(.)"?\n/i.exec(text)?.[1];
  let parseError: unknown;
  const readings = (declared ? [declared] : DELIMITERS).flatMap((delimiter) => {
    try {
      return [readWith(text, delimiter, paramOf)];
    } catch (error) {
      parseError ??= error;
      return [];
    }
  });
  const [best] = readings.sort(
    (a, b) =>
      b.matches - a.matches ||
      Number(Boolean(a.raggedRow)) - Number(Boolean(b.raggedRow)) ||
      a.rowsWithQuotes - b.rowsWithQuotes,
  );
  if (!best?.matches && parseError) throw new Error(`it is not valid CSV: ${(parseError as Error).message}`);
  return best?.matches ? best : undefined;
}

/** A row of units or totals would be typed into a real app. It might also be data, so the person has to decide. */
function refuseUnitsAndTotals(body: CsvRecord[]): void {
  const [first, last] = [body[0], body.at(-1)];
  if (!first || !last || first === last) return;
  const wordsOf = ({ cells }: CsvRecord) => cells.filter(isFilled).map((cell) => cell.trim());
  const [label = '', ...sums] = wordsOf(last);
  const refusal = ({ line }: CsvRecord, kind: string) =>
    new Error(`line ${line} looks like a row of ${kind}. Delete it or, if it is data, move it among the other rows`);
  if (wordsOf(first).every((word) => UNIT.test(word))) throw refusal(first, 'units');
  if (TOTAL.test(label) && sums.length && sums.every((word) => /\d/.test(word))) throw refusal(last, 'totals');
}

/** Reads a CSV file as spreadsheets save it. Headers are matched loosely; values are kept exactly as typed. */
export function readSheet(bytes: Buffer, params: string[]): Sheet {
  if (['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4)))
    throw new Error('it is a workbook; save it as CSV');
  const paramOf = (cell: string): string | undefined => {
    const alike = params.filter((name) => lettersAndDigits(name) === lettersAndDigits(cell) && lettersAndDigits(cell));
    return alike.length === 1 ? alike[0] : params.find((name) => name === cell.trim());
  };
  // DOS ended files with Ctrl+Z, and some exports still do.
  const text = decodeText(bytes).replace(/\r\n?/g, '\n').replaceAll('\x1a', '');
  const reading = bestReading(text, paramOf);
  if (!reading) throw new Error(`no row of it is a header that names the task's parameters (${params.join(', ')})`);

  const { header, body, raggedRow } = reading;
  const names = header.map(paramOf);
  const columns = names.filter((name) => name !== undefined);
  const twice = columns.find((name, i) => columns.indexOf(name) !== i);
  if (twice) throw new Error(`two columns are named ${twice}`);
  if (raggedRow)
    throw new Error(`line ${raggedRow.line} has ${raggedRow.cells.length} values, and the header has ${header.length}`);

  refuseUnitsAndTotals(body);

  const isHeader = ({ cells }: CsvRecord) => header.length > 1 && header.every((cell, i) => cell === cells[i]);
  const rows = body
    .filter((row) => !isHeader(row))
    .map(({ line, cells }) => ({
      line,
      values: Object.fromEntries(names.flatMap((name, i) => (name ? [[name, cells[i] ?? '']] : []))),
    }));
  return { rows, columns, otherHeaders: header.filter((cell, i) => isFilled(cell) && !names[i]) };
}
