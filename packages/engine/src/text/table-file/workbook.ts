// The cells of an .xlsx workbook, as texts.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { messageOf } from '../../failure.ts';

const UNCALCULATED = '#UNCALCULATED!';
const ERROR_CELL = /(<(?:\w+:)?c\s[^>]*\bt=)"e"/g;
/** A formula whose result is an empty text has the type `str`. */
const FORMULA_WITHOUT_RESULT =
  /<c (?![^>]*\bt="str")[^>]*\b(r="\w+")[^>]*><f\b[^>]*(?:\/>|>[^<]*<\/f>)(?:<v ?\/>|<v><\/v>)?<\/c>/g;

/**
 * The library gives an empty cell for an error such as `#N/A`, and for a formula that no spreadsheet has calculated yet,
 * so both are made texts first. Nor does it tell which sheets are hidden.
 */
function prepared(bytes: Buffer): { bytes: Buffer; hidden: boolean[] } {
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  for (const [name, part] of Object.entries(parts)) {
    if (!name.startsWith('xl/worksheets/')) continue;
    const sheet = strFromU8(part).replace(ERROR_CELL, '$1"str"');
    parts[name] = strToU8(sheet.replace(FORMULA_WITHOUT_RESULT, `<c $1 t="str"><v>${UNCALCULATED}</v></c>`));
  }
  const sheets = strFromU8(parts['xl/workbook.xml'] ?? new Uint8Array()).match(/<(?:\w+:)?sheet\s[^>]*>/g) ?? [];
  return {
    bytes: Buffer.from(zipSync(parts, { level: 0 })),
    hidden: sheets.map((tag) => /\sstate="(hidden|veryHidden)"/.test(tag)),
  };
}

function cellText(cell: unknown): string {
  // A time of day is stored as a time on the day from which a workbook counts.
  if (cell instanceof Date)
    return new Date(Math.round(cell.getTime() / 1000) * 1000)
      .toISOString()
      .replace(/^1899-12-30T/, '')
      .replace(/(T00:00:00)?\.\d+Z$/, '');
  // A workbook stores 0.1 + 0.2 with the error of binary fractions, which it never shows.
  return typeof cell === 'number' && !Number.isInteger(cell)
    ? String(Number(cell.toPrecision(15)))
    : String(cell ?? '');
}

async function shownSheetsOf(workbook: Buffer): Promise<string[][][]> {
  const { bytes, hidden } = prepared(workbook);
  const sheets = await readWorkbook(bytes, { trim: false });
  return sheets.filter((_, i) => !hidden[i]).map(({ data }) => data.map((row) => row.map(cellText)));
}

/** The rows of the first sheet that is not hidden and holds anything. */
export async function firstSheetOf(workbook: Buffer): Promise<string[][]> {
  const sheets = await shownSheetsOf(workbook).catch((error: unknown) => {
    throw new Error(`it is not a workbook of the kind .xlsx: ${messageOf(error)}`);
  });
  const rows = sheets.find((it) => it.some((cells) => cells.some((cell) => cell.trim()))) ?? [];
  const at = rows.findIndex((cells) => cells.includes(UNCALCULATED));
  if (at >= 0)
    throw new Error(`row ${at + 1} has a formula with no result. Open the workbook in a spreadsheet, and save it`);
  return rows;
}
