import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { readSheet } from '../src/commands/play/rows.ts';

const PARAMS = ['customer', 'order_no'];
const CLEAN = 'customer,order_no\n"Müller, “Jo”",007\n 5 € ,1e3\n';
const VALUES = [
  { customer: 'Müller, “Jo”', order_no: '007' },
  { customer: ' 5 € ', order_no: '1e3' },
];

const valuesOf = async (file: string | Buffer, params = PARAMS) =>
  (await readSheet(Buffer.from(file), params)).rows.map(({ values }) => values);
const windows1252 = (text: string) =>
  Buffer.from(text.replace('“', '\x93').replace('”', '\x94').replace('€', '\x80'), 'latin1');

describe('a sheet reads the same when it is saved', () => {
  test.each([
    ['cleanly', CLEAN],
    ['with a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with CR alone', CLEAN.replaceAll('\n', '\r')],
    ['with semicolons', 'customer;order_no\nMüller, “Jo”;007\n 5 € ;1e3'],
    ['with a space after each comma', 'customer, order_no\n"Müller, “Jo”", 007\n 5 € , 1e3'],
    ['with a sep line', 'sep=|\ncustomer|order_no\nMüller, “Jo”|007\n 5 € |1e3'],
    ['as UTF-16 with tabs', Buffer.from('\ufeffcustomer\torder_no\r\nMüller, “Jo”\t007\r\n 5 € \t1e3\r\n', 'utf16le')],
    ['as big-endian UTF-16 with no BOM', Buffer.from(CLEAN, 'utf16le').swap16()],
    ['as Windows-1252', windows1252(CLEAN)],
    ['with a title and empty rows', `Orders of "May", final\n,\n\n${CLEAN.replace('007\n', '007\n , \n\n')},\n`],
    ['with headers in another case', CLEAN.replace('customer,order_no', ' CUSTOMER ,Order No.')],
    ['with other columns', 'note,order_no,customer,\nx,007,"Müller, “Jo”",\ny,1e3, 5 € ,\n'],
    ['with its header repeated', CLEAN.replace('007\n', '007\ncustomer,order_no\n')],
  ])('%s', (_, file) => expect(valuesOf(file)).resolves.toEqual(VALUES));
});

test('one column keeps its commas, quoted or not', async () => {
  expect(await valuesOf('price\n1,5\n2\n', ['price'])).toEqual([{ price: '1,5' }, { price: '2' }]);
  expect(await valuesOf('price\n"1,5"\n"a;b"\n', ['price'])).toEqual([{ price: '1,5' }, { price: 'a;b' }]);
});

test('a workbook reads like its CSV', async () => {
  const rows = [
    ['Orders of May'],
    [],
    ['Customer', 'Order No.'],
    ['Müller, “Jo”', '007'],
    ['Ash', 0.1 + 0.2],
    ['Elm', true],
  ];
  expect(await valuesOf(await writeWorkbook(rows).toBuffer())).toEqual([
    VALUES[0],
    { customer: 'Ash', order_no: '0.3' },
    { customer: 'Elm', order_no: 'true' },
  ]);
});

test('rows know their lines', async () => {
  const { rows } = await readSheet(Buffer.from('Title\n\ncustomer\n"a\nb"\n\nc\n'), PARAMS);
  expect(rows.map(({ line }) => line)).toEqual([4, 7]);
});

test.each([
  ['name,number\na,1\n', 'customer, order_no'],
  ['customer,order_no\na,1\nSmith, John,2\n', 'line 3 has 3 values'],
  ['customer,order_no\na,1\nTotal\n', 'line 3 has 1 values'],
  ['customer,order_no\na,1\nb,2\nTotal,3\n', 'line 4 looks like a row of totals'],
  ['customer,order_no\n,(no.)\na,1\n', 'line 2 looks like a row of units'],
  ['customer,Customer\na,b\n', 'two columns are named customer'],
  ['customer,order_no\n"a,1\nb,2\n', 'not valid CSV'],
  ['PK\x03\x04', 'workbook'],
])('%j is refused with its cause', (file, cause) => expect(valuesOf(file)).rejects.toThrow(cause));

test('any quoted values come back as typed', async () => {
  const value = fc.string({ unit: fc.constantFrom(...'a0 ,;\t|"\n=é日') });
  const row = fc.record({ customer: value.map((text) => `x${text}`), order_no: value }, { noNullPrototype: true });
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 1 }), fc.constantFrom(',', ';', '\t'), async (rows, delimiter) => {
      const lines = rows.map((it) => PARAMS.map((name) => `"${it[name].replaceAll('"', '""')}"`).join(delimiter));
      expect(await valuesOf([PARAMS.join(delimiter), ...lines].join('\r\n'))).toEqual(rows);
    }),
    { seed: 5, numRuns: 200 },
  );
});
