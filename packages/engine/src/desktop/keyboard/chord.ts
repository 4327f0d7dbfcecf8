// From a chord as people write it to the keysym to press, and back.

import type { Modifier } from '@reprise/schema';
import { looseKeyName, splitChord } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { charOf, keysymNamed, keysymNames, keysymOf, nameOf } from './keysyms.ts';

export interface Chord {
  modifiers: Modifier[];
  /** Absent when the chord is modifiers alone. */
  keysym?: number;
}

let looseNames: Map<string, string> | undefined;

function keysymFor(key: string): number | undefined {
  if ([...key].length === 1) return charOf(keysymOf(key)) ? keysymOf(key) : undefined;
  looseNames ??= new Map(keysymNames().map((name) => [looseKeyName(name), name]));
  return keysymNamed(key) ?? keysymNamed(looseNames.get(looseKeyName(key)) ?? '');
}

/** The chord, or why `keys` is none. */
export function parseChord(keys: string): Chord | string {
  const chord = splitChord(keys);
  if (typeof chord === 'string') return chord;
  const { modifiers, key } = chord;
  if (key === undefined) return { modifiers };
  const keysym = keysymFor(key);
  if (keysym === undefined)
    return `"${key}" is no key: use one character, or a name such as Return, Tab, Escape, Page_Down or F5`;
  return { modifiers, keysym };
}

/** The chord that is to be pressed. Throws if `keys` is none. */
export function requireChord(keys: string): Chord {
  const chord = parseChord(keys);
  if (typeof chord === 'string') throw new Failure('invalid_param', chord);
  return chord;
}

export function chordFault(keys: string): string | undefined {
  const chord = parseChord(keys);
  return typeof chord === 'string' ? chord : undefined;
}

/** The one spelling of a chord: `ctrl+alt+shift+super+KEY`. */
export function formatChord({ modifiers, keysym }: Chord): string {
  const held = (['ctrl', 'alt', 'shift', 'super'] as const).filter((it) => modifiers.includes(it));
  if (keysym === undefined) return held.join('+');
  const char = charOf(keysym);
  return [...held, char && /[\p{L}\p{N}]/u.test(char) ? char : nameOf(keysym)].join('+');
}
