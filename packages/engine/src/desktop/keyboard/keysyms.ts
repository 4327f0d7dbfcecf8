// Keysyms: their names, and the characters that they stand for.

import table from 'x11/lib/keysyms.js';
import { Failure } from '../../failure.ts';

const UNICODE = 0x1000000;
const MEDIA_KEYS = {
  XF86AudioLowerVolume: 0x1008ff11,
  XF86AudioMute: 0x1008ff12,
  XF86AudioRaiseVolume: 0x1008ff13,
  XF86AudioPlay: 0x1008ff14,
  XF86AudioStop: 0x1008ff15,
  XF86AudioPrev: 0x1008ff16,
  XF86AudioNext: 0x1008ff17,
  XF86HomePage: 0x1008ff18,
  XF86Search: 0x1008ff1b,
  XF86Back: 0x1008ff26,
  XF86Forward: 0x1008ff27,
  XF86Refresh: 0x1008ff29,
};

const byName = new Map<string, number>(Object.entries(MEDIA_KEYS));
const characters = new Map<number, string>();
for (const [name, { code, description }] of Object.entries(table)) {
  if (code === undefined) continue;
  byName.set(name.slice('XK_'.length), code);
  const char = description?.match(/^\(\(?(.)\) /u)?.[1];
  if (char) characters.set(code, char);
}
// Where a keysym has several names, the first one is current.
const names = new Map([...byName].reverse().map(([name, code]) => [code, name]));
names.set(0xff55, 'Page_Up').set(0xff56, 'Page_Down');

export function keysymNamed(name: string): number | undefined {
  const known = byName.get(name);
  if (known !== undefined) return known;
  if (/^U(10|0?[0-9a-f])?[0-9a-f]{4}$/i.test(name))
    return keysymOf(String.fromCodePoint(Number.parseInt(name.slice(1), 16)));
  return /^0x[01]?[0-9a-f]{2,7}$/i.test(name) ? Number(name) || undefined : undefined;
}

export const keysymNames = (): string[] => [...byName.keys()];

export const nameOf = (keysym: number): string => names.get(keysym) ?? `0x${keysym.toString(16)}`;

export function keysymOf(char: string): number {
  const code = char.codePointAt(0) ?? 0;
  return code < 0x100 ? code : UNICODE + code;
}

export const isKeypad = (keysym: number): boolean => keysym >= 0xff80 && keysym <= 0xffbd;

/** The text that a keysym types, if any. Return and Tab count as keys. */
export function charOf(keysym: number): string | undefined {
  if (keysym === 0xff80) return ' ';
  if (keysym >= 0xffaa && keysym <= 0xffbd && (keysym <= 0xffb9 || keysym === 0xffbd)) {
    return String.fromCharCode(keysym & 0x7f);
  }
  const code = keysym < 0x100 ? keysym : keysym - UNICODE;
  if (code < 0 || code > 0x10ffff) return characters.get(keysym);
  return code >= 0x20 && (code < 0x7f || code >= 0xa0) ? String.fromCodePoint(code) : undefined;
}

/** Shift, Control and their like, the locks, and the keys that choose a level or a group. */
export const isModifier = (keysym: number): boolean =>
  (keysym >= 0xffe1 && keysym <= 0xffee) ||
  (keysym >= 0xfe01 && keysym <= 0xfe13) ||
  [0xff14, 0xff7e, 0xff7f].includes(keysym);

export const isDead = (keysym: number): boolean => keysym >= 0xfe50 && keysym <= 0xfe93;

/** The other case of a character, where that is one character too. */
export function withCase(char: string, wanted: 'upper' | 'lower'): string {
  const changed = wanted === 'upper' ? char.toUpperCase() : char.toLowerCase();
  return [...changed].length === 1 ? changed : char;
}

export const RETURN = 0xff0d;
export const TAB = 0xff09;

/** The keysyms of a text. A character that no key can type is refused before any is sent. */
export function keysymsOf(text: string): number[] {
  return [...text.replace(/\r\n?/g, '\n')].map((char) => {
    if (char === '\n') return RETURN;
    if (char === '\t') return TAB;
    if (!/[\p{Cc}\p{Cs}]/u.test(char)) return keysymOf(char);
    const code = (char.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    throw new Failure('invalid_param', `The text holds U+${code}, which no key types`);
  });
}
