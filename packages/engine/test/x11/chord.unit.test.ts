import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chordFault, formatChord, parseChord } from '../../src/desktop/keyboard/chord.ts';
import { charOf, keysymOf } from '../../src/desktop/keyboard/keysyms.ts';

test.each([
  ['Ctrl+S', 'ctrl+s'],
  [' shift + control + TAB ', 'ctrl+shift+Tab'],
  ['ctrl++', 'ctrl+plus'],
  ['+', 'plus'],
  ['Enter', 'Return'],
  ['pagedown', 'Page_Down'],
  ['alt+f4', 'alt+F4'],
  ['Super_L', 'super'],
  ['A', 'A'],
  ['ctrl+É', 'ctrl+é'],
  ['ctrl+Space', 'ctrl+space'],
])('%j is %s', (written, meant) => {
  expect(formatChord(parseChord(written))).toBe(meant);
});

test.each([
  ['ctrl+foo', /"foo" is no key/],
  ['a+b', /"a" in "a\+b" is no modifier/],
  ['ctrl+', /names no key/],
  ['', /names no key/],
  ['constructor', /is no key/],
  ['U110000', /is no key/],
])('%j is no chord', (written, fault) => {
  expect(chordFault(written)).toMatch(fault);
});

test('every character survives being written as a chord', () => {
  const characters = fc.integer({ min: 0xa1, max: 0xd7ff }).map((code) => String.fromCodePoint(code));
  fc.assert(
    fc.property(characters, (char) => {
      expect(charOf(parseChord(formatChord({ modifiers: [], keysym: keysymOf(char) })).keysym)).toBe(char);
    }),
    { seed: 1, numRuns: 500 },
  );
});
