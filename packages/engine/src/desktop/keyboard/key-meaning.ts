// What a pressed key means, in a form that is the same on any layout.
import type { Modifier } from '@reprise/schema';
import { formatChord } from './chord.ts';
import { charOf, isKeypad, keysymNamed, keysymOf, nameOf, TAB, withCase } from './keysyms.ts';

export type KeyMeaning = { type: 'text'; text: string } | { type: 'key'; keys: string };

const LEFT_TAB = 0xfe20;
/** The US layout's rows by their first keycode, for hotkeys on a keyboard that has no Latin group. */
const US_ROWS = { 10: '1234567890-=', 24: 'qwertyuiop[]', 38: "asdfghjkl;'`", 51: '\\zxcvbnm,./' };
export const US_KEYS = new Map(
  Object.entries(US_ROWS).flatMap(([first, row]) => [...row].map((char, i) => [Number(first) + i, keysymOf(char)])),
);

export const isForeign = (keysym: number) => /(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(charOf(keysym) ?? '');

/** Maps a keypad key that types no text, such as `KP_Home`, to the same key on the main block. */
const mainBlock = (keysym: number) =>
  isKeypad(keysym) && !charOf(keysym)
    ? (keysymNamed(nameOf(keysym).slice('KP_'.length).replace('Enter', 'Return')) ?? keysym)
    : keysym;

/** Shift is named with a letter (`ctrl+shift+s`), and not where it chose another symbol (`ctrl+plus`). */
export function chordOf(modifiers: Modifier[], base: number, shifted: number): string {
  if (base === LEFT_TAB) return formatChord({ modifiers: [...modifiers, 'shift'], keysym: TAB });
  const sameKey =
    !shifted || shifted === LEFT_TAB || charOf(shifted) === (charOf(base) && withCase(charOf(base) ?? '', 'upper'));
  if (shifted === base || sameKey) return formatChord({ modifiers, keysym: mainBlock(base) });
  return formatChord({ modifiers: modifiers.filter((it) => it !== 'shift'), keysym: mainBlock(shifted) });
}
