// Plans the layouts for a text. Each is the US layout, with the characters that it lacks on keys that are not needed.
import { keysymNamed, keysymOf, RETURN, TAB } from '../../keyboard/keysyms.ts';

export interface Batch {
  keysyms: number[];
  /** The keysyms that are not on the US layout, by the XKB name of the key that each gets. */
  keys: Record<string, number>;
}

const BATCH_KEYS = 64;

/** Chromium ignores a key that no real keyboard has, so the keys that are used are those of the main block. */
const US_ROWS = {
  AE: ['1234567890-=', '!@#$%^&*()_+'],
  AD: ['qwertyuiop[]', 'QWERTYUIOP{}'],
  AC: ["asdfghjkl;'", 'ASDFGHJKL:"'],
  AB: ['zxcvbnm,./', 'ZXCVBNM<>?'],
};
const US_KEY_NAMES = new Map<number, string>([
  ...Object.entries(US_ROWS).flatMap(([row, levels]) =>
    levels.flatMap((level) =>
      [...level].map((char, i) => [keysymOf(char), `${row}${String(i + 1).padStart(2, '0')}`] as const),
    ),
  ),
  ...[...'`~'].map((char) => [keysymOf(char), 'TLDE'] as const),
  ...[...'\\|'].map((char) => [keysymOf(char), 'BKSL'] as const),
]);
const KEY_NAMES = [...new Set(US_KEY_NAMES.values())];

const ON_EVERY_LAYOUT = new Set(
  [
    ...'space Return Tab Escape BackSpace Delete Insert Home End Page_Up Page_Down Left Right Up Down Menu'.split(' '),
    ...Array.from({ length: 12 }, (_, i) => `F${i + 1}`),
  ].map(keysymNamed),
);

export const isOnEveryLayout = (keysym: number): boolean => ON_EVERY_LAYOUT.has(keysym);

export const isOnUsLayout = (keysym: number): boolean => isOnEveryLayout(keysym) || US_KEY_NAMES.has(keysym);

/** `undefined` if one layout cannot hold them all. */
function keysFor(keysyms: number[]): Batch['keys'] | undefined {
  const needed = new Set(keysyms.map((keysym) => US_KEY_NAMES.get(keysym)));
  const free = KEY_NAMES.filter((name) => !needed.has(name));
  const others = [...new Set(keysyms.filter((keysym) => !isOnUsLayout(keysym)))];
  return others.length > free.length ? undefined : Object.fromEntries(others.map((keysym, i) => [free[i], keysym]));
}

/** A batch ends after Return and Tab, which may move the focus, and when the keys run out. */
export function planBatches(keysyms: number[]): Batch[] {
  const batches: Batch[] = [];
  for (const keysym of keysyms) {
    const last = batches.at(-1);
    const open = last && last.keysyms.length < BATCH_KEYS && ![RETURN, TAB].includes(last.keysyms.at(-1) ?? 0);
    const keys = open && keysFor([...last.keysyms, keysym]);
    if (last && keys) Object.assign(last, { keysyms: [...last.keysyms, keysym], keys });
    else batches.push({ keysyms: [keysym], keys: keysFor([keysym]) ?? {} });
  }
  return batches;
}
