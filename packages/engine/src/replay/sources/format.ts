// Turns what was read into the value that its `format` asks for.
import { LIMITS, type ReadFormat, type Value } from '@reprise/schema';
import { Failure, messageOf } from '../../failure.ts';
import { tidy } from '../../text/compare.ts';
import { decodeText } from '../../text/decode.ts';
import { excerpt } from '../../text/quote.ts';
import type { Secrets } from '../values/secrets.ts';

export type Row = Record<string, Value>;

export function refuseTooManyRows(count: number): void {
  if (count > LIMITS.rows)
    throw new Failure('limit_exceeded', `A table may have at most ${LIMITS.rows} rows, and this one has more`);
}

/** A column with no header is called `Column 3`, and the second one with the same header `Name 2`. */
export function rowsOf(headers: string[], cells: Value[][]): Row[] {
  refuseTooManyRows(cells.length);
  const keys = new Map<string, number>();
  for (const [i, header] of headers.map(tidy).entries()) {
    if (!header && cells.every((row) => !row[i])) continue;
    let key = header || `Column ${i + 1}`;
    for (let n = 2; keys.has(key); n++) key = `${header} ${n}`;
    keys.set(key, i);
  }
  return cells.map((row) => Object.fromEntries([...keys].map(([key, i]) => [key, row[i] === undefined ? '' : row[i]])));
}

/** JSON.parse would round an id of 19 digits, so such numbers stay texts. */
const keepLongNumbers = (json: string): string =>
  json.replace(/"(?:[^"\\]+|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
  );

function parseJson(text: string): Value {
  try {
    JSON.parse(text);
  } catch {
    throw new Error(`it is not valid JSON: ${excerpt(text)}`);
  }
  return JSON.parse(keepLongNumbers(text));
}

async function parseTable(bytes: Buffer): Promise<Value> {
  if (/^\s*\[\s*[{\]]/.test(bytes.toString('utf8', 0, 100))) {
    const rows = parseJson(decodeText(bytes)) as Value[];
    refuseTooManyRows(rows.length);
    return rows;
  }
  const { readTableFile } = await import('../../text/table-file/table.ts');
  const table = await readTableFile(bytes);
  if (!table) throw new Error('no row of it is a header');
  return rowsOf(
    table.header,
    table.rows.map(({ cells }) => cells),
  );
}

/** `source` names where the content came from, for an error. */
export async function parseAs(
  format: ReadFormat | undefined,
  content: Buffer | string,
  source: string,
  secrets: Secrets,
): Promise<Value> {
  const text = () => (typeof content === 'string' ? content : decodeText(content));
  if (format !== 'table' && format !== 'json') return text().trim();
  try {
    const value = format === 'table' ? await parseTable(Buffer.from(content)) : parseJson(text());
    secrets.addPartsOf(content.toString(), value);
    return value;
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(
      'read_failed',
      `${source} cannot be read as ${format === 'table' ? 'a table' : 'JSON'}: ${messageOf(error)}`,
    );
  }
}
