// The lines of a CSV file or a workbook, before it is known which of them is the header.
import { parse } from 'csv-parse/sync';
import { messageOf } from '../../failure.ts';
import { decodeText } from '../decode.ts';
import { isFilled } from './header.ts';

const DELIMITERS = [', ', '; ', ',', ';', '\t', '|'];
const [ZIP, OLD_OFFICE] = ['504b0304', 'd0cf11e0'];

export interface TableRecord {
  /** The line or row on which it starts, from 1. */
  line: number;
  cells: string[];
}

const hasContent = ({ cells }: TableRecord): boolean => cells.some(isFilled);

function parseCsv(text: string, delimiter: string): TableRecord[] {
  let next = 1;
  const records = parse(text, { delimiter, record_delimiter: '\n', relax_column_count: true, relax_quotes: true });
  return records.map((cells) => {
    const line = next;
    next += cells.join('').split('\n').length;
    return { line, cells };
  });
}

export interface Readings {
  /** One for each way in which the file can be split, without its empty lines. */
  readings: TableRecord[][];
  /** Why some way did not work. */
  fault?: string;
}

function csvReadings(bytes: Buffer): Readings {
  // DOS ended files with Ctrl+Z, and some exports still do.
  const text = decodeText(bytes).replace(/\r\n?/g, '\n').replaceAll('\x1a', '');
  const declared = /^"?sep=(.)"?\n/i.exec(text)?.[1];
  const result: Readings = { readings: [] };
  for (const delimiter of declared ? [declared] : DELIMITERS) {
    try {
      result.readings.push(
        parseCsv(text, delimiter)
          .slice(declared ? 1 : 0)
          .filter(hasContent),
      );
    } catch (error) {
      result.fault ??= `it is not valid CSV: ${messageOf(error)}`;
    }
  }
  return result;
}

async function workbookReadings(bytes: Buffer): Promise<Readings> {
  const { firstSheetOf } = await import('./workbook.ts');
  return { readings: [(await firstSheetOf(bytes)).map((cells, i) => ({ line: i + 1, cells })).filter(hasContent)] };
}

export async function readingsOf(bytes: Buffer): Promise<Readings> {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === OLD_OFFICE) throw new Error('it is an old or an encrypted workbook; save it as .xlsx or CSV');
  return signature === ZIP ? workbookReadings(bytes) : csvReadings(bytes);
}
