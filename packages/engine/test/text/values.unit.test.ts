import { expect, test } from 'vitest';
import { cellInput } from '../../src/text/cell-input.ts';
import { holdsTyped } from '../../src/text/compare.ts';
import { sameQuestion } from '../../src/text/questions.ts';

test.each([
  ['42', '7', '42'],
  ['007', '12', "'007"],
  ['007', '012', '007'],
  ['+4930123', '12', "'+4930123"],
  ['1234567890123456789', '12', "'1234567890123456789"],
  ['1.50', 'A-7', "'1.50"],
  ['3/4', 'Half', "'3/4"],
  ['1e5', '12', "'1e5"],
  ['2025-03-04', '2024-01-02', '2025-03-04'],
  ['=1+1', 'Code', '="=1+1"'],
  ['-"a"', 'Code', '="-""a"""'],
])('%s, where %s was demonstrated, is typed in a cell as %s', (value, demonstrated, keys) => {
  expect(cellInput(value, demonstrated).keys).toBe(keys);
});

test.each([
  ['Co', 'Code', undefined, false],
  ['007', '7', 7, false],
  ['1500.5', '1,500.50 €', 1500.5, true],
  ['1500.5', '1,501', 1501, false],
  ['=1+1', '2', 2, false],
  ['2025-03-04', '03/04/25', 45720, true],
  ['2025-03-04', '4 Mar 2025', 45720, true],
  ['2025-03-04', '03/05/25', 45721, false],
])('%s is held by a cell that shows %s (number %s): %s', (value, shown, number, held) => {
  expect(cellInput(value, undefined).isHeldBy(shown, number)).toBe(held);
});

test.each([
  ['150', '50', false],
  ['50.00', '50', true],
  ['1.50', '150', false],
  ['€ 1.234,50', '1234.5', true],
  ['(555) 123-4567', '5551234567', true],
  ['Code', 'Co', false],
  ['-50', '50', false],
  ['50', '-50', false],
  ['1.234', '12.34', false],
  ['1.125', '1.125', true],
  ['1125', '1.125', false],
])('a field that shows %s holds just the typed %s: %s', (shown, typed, holds) => {
  expect(holdsTyped(shown, typed)).toBe(holds);
});

test.each([
  ['Delete invoice1001.pdf of Birch?', 'Delete invoice1002.pdf of Birch?', ['Birch'], false],
  ['Delete "scan 1" of Birch?', 'Delete "scan 2" of Birch?', ['Birch'], false],
  ['Delete invoice 1001?', 'Delete invoice 1002?', ['invoice 1001'], false],
  ['Delete invoice 100?', 'Delete invoice 1001?', ['invoice 100'], false],
  ['Pay 5 to Birch?', 'Pay 5 to Birch Ltd?', ['Birch'], false],
  ['Pay 5 to Shop 1?', 'Pay 7 to Shop 1?', ['Shop 1'], true],
  ['Delete  "a"…?', 'Delete "a"...?', [], true],
])('%s and %s, with the parameters %j, ask the same: %s', (recorded, asked, values, same) => {
  expect(sameQuestion(recorded, asked, values)).toBe(same);
});
