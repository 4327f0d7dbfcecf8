// Chords as people write them: `ctrl+s`, `Ctrl+Shift+Tab`, `alt+F4`, `ctrl++`, `super`.
import type { Modifier } from '@reprise/schema';
import { charOf, keysymNamed, keysymNames, keysymOf, nameOf, withCase } from './keysyms.ts';

export interface Chord {
  modifiers: Modifier[];
  /** Absent when the chord is modifiers alone. */
  keysym?: number;
}

const MODIFIERS = new Map<string, Modifier>([
  ['ctrl', 'ctrl'],
  ['control', 'ctrl'],
  ['alt', 'alt'],
  ['option', 'alt'],
  ['shift', 'shift'],
  ...['super', 'win', 'meta', 'cmd'].map((name) => [name, 'super'] as const),
]);

const ALIASES = {
  enter: 'Return',
  esc: 'Escape',
  del: 'Delete',
  ins: 'Insert',
  pgup: 'Page_Up',
  pgdn: 'Page_Down',
  arrowup: 'Up',
  arrowdown: 'Down',
  arrowleft: 'Left',
  arrowright: 'Right',
  printscreen: 'Print',
  spacebar: 'space',
};

const loose = (name: string) => name.toLowerCase().replace(/[_ -]/g, '');
let looseNames: Map<string, string> | undefined;

function keysymFor(key: string): number | undefined {
  if ([...key].length === 1) return charOf(keysymOf(key)) ? keysymOf(key) : undefined;
  looseNames ??= new Map([...keysymNames().map((name) => [loose(name), name] as const), ...Object.entries(ALIASES)]);
  return keysymNamed(key) ?? keysymNamed(looseNames.get(loose(key)) ?? '');
}

/** The chord, or why `keys` is none. */
export function parseChord(keys: string): Chord | string {
  const parts = keys
    .trim()
    .split(/(?<!^|\+\s*)\+/)
    .map((part) => part.trim());
  const modifiers = new Set<Modifier>();
  for (const [i, part] of parts.entries()) {
    const modifier = MODIFIERS.get(part.toLowerCase().replace(/_[lr]$/, ''));
    if (modifier) modifiers.add(modifier);
    else if (!part) return `"${keys}" names no key`;
    else if (i < parts.length - 1) return `"${part}" in "${keys}" is no modifier: use ctrl, alt, shift or super`;
    else {
      const keysym = keysymFor(part);
      if (keysym === undefined) {
        return `"${part}" is no key: use one character, or a name such as Return, Tab, Escape, Page_Down or F5`;
      }
      // Menus write Ctrl+S for the S key without Shift.
      const char = modifiers.size ? charOf(keysym) : undefined;
      const lower = char && withCase(char, 'lower');
      return { modifiers: [...modifiers], keysym: lower && lower !== char ? keysymOf(lower) : keysym };
    }
  }
  return { modifiers: [...modifiers] };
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
