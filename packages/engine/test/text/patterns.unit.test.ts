import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineMatcher, pathOfPage, patternOfNumbers } from '../../src/text/patterns.ts';

test.each([
  ['Order SO-4471 was saved at 12:03.', 'Order # was saved at #.'],
  ['Paid 1,250.00 on Monday, 3 March 2025', 'Paid # on #'],
  ['You may go on', 'You may go on'],
  ['Imported 12, 0 errors', 'Imported #, 0 errors'],
  ['Ticket #7 is due in May (3 days)', 'Ticket # is due in May (# days)'],
  ['12 rows, 0 errors', '# rows, 0 errors'],
  ['Sent 3 of 3 letters at 9:15', 'Sent # of #= letters at #'],
  ['Sent 3 of 31', 'Sent # of #'],
])('%s is learned as %s', (line, pattern) => {
  expect(patternOfNumbers(line)).toBe(pattern);
});

test.each([
  ['Order # was saved.', 'Order 977 was saved.', true],
  ['Order # was saved.', 'Order 977 was not saved.', false],
  ['Order # was saved.', 'Order 977 was saved. Or not', false],
  ['Order # was saved.', 'Order nothing was saved.', false],
  ['# rows changed', '1 row changed', true],
  ['# rows changed', '0 rows changed', false],
  ['# rows, 0 errors', '3 rows, 2 errors', false],
  ['Saved #', 'Saved Tuesday, 4 June 2030', true],
  ['Saved #', 'Saved 0 of 12', false],
  ['Sent # of #= letters', 'Sent 5 of 5 letters', true],
  ['Sent # of #= letters', 'Sent 1 of 3 letters', false],
  ['Sent to * today', 'Sent to Harbor Ltd today', true],
  ['Sent (a+b)?', 'Sent (a+b)?', true],
  ['Sent to {{name}}.', 'Sent to A.*.', true],
  ['Sent to {{name}}.', 'Sent to Alder.', false],
  ['Paid {{sum}}', 'Paid 1,500.50', true],
  ['Paid {{sum}}', 'Paid 1,500.00', false],
  ['Paid {{sum}}', 'Paid 11500.5', false],
])('%s fits %s: %s', (pattern, line, fits) => {
  expect(lineMatcher(pattern, { name: 'A.*', sum: '1500.5' })(line)).toBe(fits);
});

test('every line fits the pattern that is learned from it', () => {
  const words = [
    'Order',
    'items',
    'of',
    'May',
    'Mon,',
    '12',
    '0',
    '#7',
    '1,250.00',
    'SO-44',
    '(3)',
    '9:15',
    'PM',
    '-5',
    '5%',
    '$3',
    '3/4',
    '2nd',
    '–',
    '1.',
    'é',
  ];
  const lines = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 6 }).map((it) => it.join(' '));
  fc.assert(
    fc.property(lines, (line) => lineMatcher(patternOfNumbers(line), {})(line)),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ['http://shop.test/orders/7?tab=1#top', '/orders/7'],
  ['http://shop.test/#/orders/caf%C3%A9?tab=1', '//orders/café'],
  ['http://shop.test/100%', '/100%'],
])('the page of %s is %s', (url, path) => {
  expect(pathOfPage(url)).toBe(path);
});
