import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { readTableFile } from '../../src/text/table-file/table.ts';

/** Reads a workbook with the sheets Old and Now, after one of its parts was changed. */
async function rowsAfter(part: string, pattern: RegExp, replacement: string) {
  const sheetOf = (sheet: string) => ({
    sheet,
    data: [
      ['Name', 'Sum'],
      [sheet, 7],
    ],
  });
  const parts = unzipSync(await writeWorkbook(['Old', 'Now'].map(sheetOf)).toBuffer());
  parts[part] = strToU8(strFromU8(parts[part]).replace(pattern, replacement));
  return (await readTableFile(Buffer.from(zipSync(parts)))).rows.map(({ cells }) => cells);
}

const withSum = (cell: string) => rowsAfter('xl/worksheets/sheet1.xml', /<c r="B2".*?<\/c>/, cell);

test('a hidden sheet is passed over', async () => {
  expect(await rowsAfter('xl/workbook.xml', /<sheet /, '<sheet state="hidden" ')).toEqual([['Now', '7']]);
});

test.each([
  ['<c r="B2" t="e"><f>NA()</f><v>#N/A</v></c>', '#N/A'],
  ['<c r="B2"><f>3+4</f><v>7</v></c>', '7'],
  ['<c r="B2" t="str"><f>""</f><v></v></c>', ''],
  ['<c r="B2" t="d"><v>1899-12-30T09:29:59.999Z</v></c>', '09:30:00'],
])('%s reads as "%s"', async (cell, text) => expect(await withSum(cell)).toEqual([['Old', text]]));

test('a formula that was never calculated is refused', async () => {
  await expect(withSum('<c r="B2"><f>3+4</f><v /></c>')).rejects.toThrow('row 2 has a formula with no result');
});
