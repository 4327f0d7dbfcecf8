import { z } from 'zod';

export const Modifier = z.enum(['ctrl', 'alt', 'shift', 'super']);
export type Modifier = z.infer<typeof Modifier>;

export const Button = z.enum(['left', 'middle', 'right', 'back', 'forward']);
export type Button = z.infer<typeof Button>;

export const Direction = z.enum(['up', 'down', 'left', 'right']);
export type Direction = z.infer<typeof Direction>;

const MODIFIER_NAMES = new Map<string, Modifier>([
  ['ctrl', 'ctrl'],
  ['control', 'ctrl'],
  ['alt', 'alt'],
  ['option', 'alt'],
  ['shift', 'shift'],
  ...['super', 'win', 'meta', 'cmd'].map((name) => [name, 'super'] as const),
]);

/** X11's name of a key, and the other names that people write for it. */
const KEY_NAMES: Record<string, string[]> = {
  Return: ['enter'],
  KP_Enter: [],
  Tab: [],
  ISO_Left_Tab: [],
  Escape: ['esc'],
  BackSpace: [],
  Delete: ['del'],
  Insert: ['ins'],
  Home: [],
  End: [],
  Page_Up: ['pgup', 'prior'],
  Page_Down: ['pgdn', 'next'],
  Up: ['arrowup'],
  Down: ['arrowdown'],
  Left: ['arrowleft'],
  Right: ['arrowright'],
  Print: ['printscreen'],
  Pause: [],
  space: ['spacebar'],
  grave: ['`'],
  ...Object.fromEntries(Array.from({ length: 24 }, (_, i) => [`F${i + 1}`, []])),
};

/** A key's name without letter case and separators, so that `Page_Down`, `page down` and `PageDown` are one. */
export const looseKeyName = (name: string): string => name.toLowerCase().replace(/[_ -]/g, '');

const KEY_BY_NAME = new Map<string, string>(
  Object.entries(KEY_NAMES).flatMap(([key, others]) =>
    [key, ...others].map((name) => [looseKeyName(name), key] as const),
  ),
);

export interface WrittenChord {
  /** In the order of `Modifier.options`. */
  modifiers: Modifier[];
  /** Absent when the chord is modifiers alone. */
  key?: string;
}

/** The parts of a chord such as `Control+S` or `ctrl++`, or why it is none. Whether the key exists is not checked. */
export function splitChord(keys: string): WrittenChord | string {
  const parts = keys
    .trim()
    .split(/(?<!^|\+\s*)\+/)
    .map((part) => part.trim());
  const held = new Set<Modifier>();
  let key: string | undefined;
  for (const [i, part] of parts.entries()) {
    const modifier = MODIFIER_NAMES.get(part.toLowerCase().replace(/_[lr]$/, ''));
    if (modifier) held.add(modifier);
    else if (!part) return `"${keys}" names no key`;
    else if (i < parts.length - 1) return `"${part}" in "${keys}" is no modifier: use ctrl, alt, shift or super`;
    else key = KEY_BY_NAME.get(looseKeyName(part)) ?? part;
  }
  // Menus write Ctrl+S for the S key without Shift.
  if (key && held.size && [...key].length === 1 && [...key.toLowerCase()].length === 1) key = key.toLowerCase();
  return { modifiers: Modifier.options.filter((it) => held.has(it)), key };
}

/** The one spelling of a chord, such as `ctrl+shift+Tab`. Keys that apps treat alike are spelled alike. */
export function normalizeKeys(keys: string): string {
  const chord = splitChord(keys);
  if (typeof chord === 'string') return keys;
  if (chord.key === 'ISO_Left_Tab') return normalizeKeys([...chord.modifiers, 'shift', 'Tab'].join('+'));
  return [...chord.modifiers, ...(chord.key ? [chord.key === 'KP_Enter' ? 'Return' : chord.key] : [])].join('+');
}

/** Each of the keys, alone and with every combination of the modifiers. */
const withOrWithout = (modifiers: readonly Modifier[], ...keys: string[]): string[] =>
  modifiers.reduce((chords, modifier) => chords.flatMap((it) => [it, `${modifier}+${it}`]), keys);

const ANY = Modifier.options;
const ROW_KEYS = ['Up', 'Down', 'Home', 'End', 'Page_Up', 'Page_Down'];

/** What chords mean to most apps and desktops. */
const KEY_MEANINGS = {
  enter: withOrWithout(ANY, 'Return'),
  plainEnter: ['Return'],
  space: ['space'],
  escape: ['Escape'],
  backspace: ['BackSpace'],
  delete: ['Delete'],
  tab: withOrWithout(['shift'], 'Tab'),
  anyTab: withOrWithout(ANY, 'Tab'),
  upOrDown: ['Up', 'Down'],
  anyUpOrDown: withOrWithout(ANY, 'Up', 'Down'),
  movesInRows: withOrWithout(['shift'], ...ROW_KEYS),
  movesSlider: [...ROW_KEYS, 'Left', 'Right'],
  extendsSelection: ROW_KEYS.map((key) => `shift+${key}`),
  /** What follows these does not depend on where the caret was. */
  ignoresCaret: ['ctrl+a', 'ctrl+Home', 'ctrl+End', 'ctrl+s'],
  leavesCell: withOrWithout(['shift'], 'Return', 'Tab'),
  acceptsCompletion: ['Return', 'Tab', 'End', 'Right'],
  pressesFocus: ['space', 'Return'],
  actsOnSelection: withOrWithout(ANY, 'Return', 'Delete', 'F2'),
  /** These may show nothing, because the caret, the selection or the focus can be where they would put it. */
  mayShowNothing: [
    ...withOrWithout(['ctrl', 'shift'], ...ROW_KEYS, 'Left', 'Right'),
    ...['ctrl+a', 'ctrl+l', 'Tab', 'shift+Tab', 'BackSpace', 'Delete', 'Escape'],
  ],
  /** Several presses in a row become one step with a count. */
  countable: ['BackSpace', 'Delete', 'Tab', ...withOrWithout(['shift'], 'Left', 'Right', 'Up', 'Down')],
  selectAll: ['ctrl+a'],
  copy: ['ctrl+c'],
  fillsClipboard: [...withOrWithout(['shift'], 'ctrl+c', 'ctrl+x'), 'ctrl+Insert'],
  editsText: ['ctrl+v', 'ctrl+x', 'ctrl+z', 'ctrl+y', 'shift+Insert'],
  interrupt: ['ctrl+c'],
  endsCommandLine: [...withOrWithout(ANY, 'Return'), 'ctrl+c', 'ctrl+u'],
  goesToAddressBar: ['ctrl+l', 'ctrl+t', 'alt+d', 'F6'],
  rename: ['F2'],
  newFolder: ['ctrl+shift+n'],
  cut: ['ctrl+x'],
  paste: ['ctrl+v'],
  parentFolder: ['alt+Up'],
  showsDesktop: ['super+d', 'ctrl+alt+d'],
  /** So does every chord with Super. */
  switchesWindows: [
    ...withOrWithout(['shift'], 'alt+Tab', 'alt+Escape', 'alt+grave'),
    ...['Left', 'Right', 'Up', 'Down', 'd', 't'].map((key) => `ctrl+alt+${key}`),
    ...['alt+F1', 'alt+F2'],
  ],
  stopsRun: ['Pause', 'ctrl+shift+Escape'],
};
export type KeyMeaning = keyof typeof KEY_MEANINGS;

const chordsByMeaning = new Map<KeyMeaning, Set<string>>();

/** Whether a chord, however it is spelled, has this meaning. */
export function keysMean(keys: string | undefined, meaning: KeyMeaning): boolean {
  const chords = chordsByMeaning.get(meaning) ?? new Set(KEY_MEANINGS[meaning].map(normalizeKeys));
  chordsByMeaning.set(meaning, chords);
  const chord = normalizeKeys(keys ?? '');
  return chords.has(chord) || (meaning === 'switchesWindows' && chord.split('+').includes('super'));
}

/** Whether the chord can be a menu item's shortcut: it has Ctrl or Alt, or is a function key. */
export const isShortcut = (keys: string): boolean => /^(ctrl\+|alt\+|(shift\+)?F\d)/.test(normalizeKeys(keys));
