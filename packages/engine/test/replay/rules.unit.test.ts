import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isBarePrompt } from '../../src/desktop/tree/terminal-line.ts';
import { paramFault } from '../../src/replay/typing-faults.ts';
import { showsTyped } from '../../src/text/compare.ts';
import { sameQuestion } from '../../src/text/questions.ts';
import { fillCommand } from '../../src/text/shell-quote.ts';
import { sameDialog, sameDocument } from '../../src/text/titles.ts';

test('a real shell takes any value as one argument, in any quotes', () => {
  const value = fc
    .array(fc.constantFrom(...' \'"`$\\!;&|<>()*?#~{}[]aé测', '$(id)', '$HOME'))
    .map((parts) => parts.join(''));
  const places = [
    'x{{v}}y',
    '"x{{v}}y"',
    "'x{{v}}y'",
    "$'x{{v}}y'",
    '"$(printf %s x{{v}}y)"',
    `"$(printf %s "x{{v}}y")"`,
  ];
  fc.assert(
    fc.property(value, (v) => {
      const command = fillCommand(`printf '<%s>' ${places.join(' ')}`, { v }, () => false);
      expect(execFileSync('bash', ['--norc', '-c', command], { encoding: 'utf8' })).toBe(
        `<x${v}y>`.repeat(places.length),
      );
    }),
    { seed: 2, numRuns: 150 },
  );
});

test('a raw value is typed as it is, and a quote that an earlier step opened counts', () => {
  expect(fillCommand('ls {{v}}', { v: '-l *' }, () => true)).toBe('ls -l *');
  expect(fillCommand('{{v}}"', { v: 'a $b' }, () => false, 'echo "')).toBe('a \\$b"');
});

test.each([
  ['a.txt - Mousepad', '*a.txt - Mousepad', true],
  ['Untitled 1 - Mousepad', 'Untitled 4 - Mousepad', true],
  ['Inbox (3) - Mail', 'Inbox - Mail', true],
  ['Untitled 1 - Mousepad', '*Untitled 1 - Mousepad', false],
  ['invoice 1001.txt - Mousepad', 'invoice 1002.txt - Mousepad', false],
  ['report (1).pdf', 'report (2).pdf', false],
  ['Inbox - Thunar', 'Old Inbox - Thunar', false],
  ['a.c - Editor', 'abc - Editor', false],
])('%s and %s are one document: %s', (recorded, title, same) => {
  expect(sameDocument(recorded, title)).toBe(same);
});

test('dialogs are compared by kind', () => {
  expect(sameDialog('Rename "a.txt"', 'Rename "b c"')).toBe(true);
  expect(sameDialog('Rename "a.txt"', 'Delete "a.txt"')).toBe(false);
});

test.each([
  ['me@host:~$ ', '', true],
  ['~ ❯ ', '', true],
  ['me@host:~$ rm ', '', false],
  ['me@host:~$ cat > ', '', false],
  ['me@host:~$ ', 'rm x', false],
  ['', '', false],
])('"%s|%s" is a bare prompt: %s', (before, after, bare) => {
  expect(isBarePrompt({ before, after })).toBe(bare);
});

test('a value that would press Enter or Tab is refused where that would leave the field', () => {
  const faultAfter = (step, v, param = {}) =>
    paramFault({ name: 'x', params: { v: param }, steps: [step, { action: 'type', text: '{{v}}' }] }, { v });
  const terminal = { action: 'window', app: 'xterm' };
  expect(faultAfter({ action: 'click', target: { role: 'entry' } }, 'a\tb')).toContain('Tab');
  expect(faultAfter(terminal, 'a\nb')).toContain('Enter');
  expect(faultAfter(terminal, 'a\nb', { raw: true })).toBeUndefined();
  expect(faultAfter({ action: 'window', app: 'mousepad' }, 'a\nb')).toBeUndefined();
  expect(faultAfter({ action: 'window', app: 'mousepad' }, 'a\u001b')).toContain('control character');
});

test('a question may differ in its times, and in amounts only where a parameter names the thing', () => {
  expect(sameQuestion('Send 1 order to Alder?', 'Send 1 order to Birch?')).toBe(false);
  expect(sameQuestion('Delete 3 files?', 'Delete 30 files?')).toBe(false);
  expect(sameQuestion('Delete "invoice 1001.pdf"?', 'Delete "invoice 1002.pdf"?', ['pdf'])).toBe(false);
  expect(sameQuestion('Delete old.txt?', 'Delete keep.txt?')).toBe(false);
  expect(sameQuestion('Pay 12.50 to Birch?', 'Pay 7.00 to Birch?', ['Birch'])).toBe(true);
  expect(sameQuestion('Pay 12.50 to Birch?', 'Pay 7.00 to Birch?', ['Birch', '12.50'])).toBe(false);
  expect(sameQuestion('The last 5 seconds are lost at 10:01.', 'The last 2 minutes are lost at 9:15.')).toBe(true);
  expect(sameQuestion('Save "Untitled 1"?', 'Save "Untitled 2"?')).toBe(true);
  expect(sameQuestion('Send the order?', 'Cancel the order?')).toBe(false);
  expect(sameQuestion('Delete "old.txt"?', 'Delete "keep.txt"?')).toBe(false);
});

test.each([
  ['(555) 123-4567', '555 1234567', true],
  ['12/03/2024', '12.03.2024', true],
  ['1000', '1,000', true],
  ['€ 1.234,50', '1234.50', true],
  ['−5', '-5', true],
  ['1250', '12.50', false],
  ['5', '-5', false],
  ['Quarter', 'Quarterly', false],
])('a field that shows %s holds the typed %s: %s', (shown, typed, holds) => {
  expect(showsTyped(shown, typed)).toBe(holds);
});
