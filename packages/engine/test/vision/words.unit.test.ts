import { expect, test } from 'vitest';
import { isReadable, says } from '../../src/text/ocr.ts';

const read = (text: string) => text.split(' ').map((word) => ({ text: word, confidence: 90, from: 0, to: 0 }));

test.each([
  ['Save As...', 'Save As…'],
  ['Name:', 'name'],
  ['lnbox', 'Inbox'],
  ['INBOX', 'Inbox'],
  ['2O24', '2024'],
  ['© Express', 'Express'],
  ['Sao Paulo', 'São Paulo'],
])('%s reads as %s', (seen, wanted) => expect(says(read(seen), wanted)).toBe(true));

test.each([
  ['Save As', 'Save'],
  ['Harper', 'Harbor'],
  ['Mall', 'Mail'],
  ['MAIL', 'Mall'],
  ['Item 1', 'Item'],
  ['150', '1.50'],
  ['- 5', '5'],
  ['C++', 'C'],
  ['draft_march', 'draft-march'],
])('%s does not read as %s', (seen, wanted) => expect(says(read(seen), wanted)).toBe(false));

test('only Latin letters can be read', () => {
  expect(['Café', '保存', 'Сохранить', '→'].map(isReadable)).toEqual([true, false, false, false]);
});
