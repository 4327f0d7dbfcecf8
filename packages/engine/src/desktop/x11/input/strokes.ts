// Plans the key presses for a text. A character that the layout lacks is bound to a spare (unused) key for the time
// being.

import { Failure } from '../../../failure.ts';
import { charOf, isKeypad, keysymOf, RETURN, TAB } from '../../keyboard/keysyms.ts';
import { type Key, type Keymap, plainKey, SHIFT } from '../keymap/keymap.ts';

export interface Stroke {
  keycode: number;
  mods: number;
  group: number;
}

export interface Batch {
  strokes: Stroke[];
  /** What the spare keys must hold meanwhile. Absent when the batch before left them as needed. */
  bindings?: Map<number, Key>;
}

export interface StrokeLimits {
  /** The modifiers that stay locked, such as Num Lock. */
  locked: number;
  /** The groups (layouts) that may be used, the preferred one first. */
  groups: number[];
  /** Whether Shift and AltGr may be used to choose a level. */
  levels: boolean;
}

const BATCH_STROKES = 64;
/** Layouts differ only below this keycode, so rewriting the keys from here on is safe with several keyboards. */
const FIRST_SPARE = 149;
const MIN_SPARE_KEYS = 4;

/**
 * The keys that have no keysym. If other tools have filled nearly all of them, keys that hold only characters are used
 * too.
 */
export function spareKeys(keymap: Keymap): number[] {
  const high = [...keymap.keys].filter(([keycode]) => keycode >= FIRST_SPARE && !keymap.modifierKeys.has(keycode));
  const empty = high.filter(([, key]) => key.keysyms.every((keysym) => !keysym));
  const plain = high.filter(([, key]) => key.keysyms.every((keysym) => !keysym || charOf(keysym)));
  return (empty.length >= MIN_SPARE_KEYS ? empty : plain).map(([keycode]) => keycode);
}

/** The simplest stroke for each keysym that the layout has. */
export function layoutStrokes(keymap: Keymap, { locked, groups, levels }: StrokeLimits): Map<number, Stroke> {
  const level3 = keymap.modifier('level3')?.mask ?? 0;
  const strokes = new Map<number, Stroke>();
  for (const group of groups) {
    for (const mods of levels ? new Set([0, SHIFT, level3, SHIFT | level3]) : [0]) {
      for (const [keycode, key] of keymap.keys) {
        const found = keymap.keysym(key, mods | locked, group);
        const char = isKeypad(found) ? undefined : charOf(found);
        // A character on a high key was put there by another tool, which may take it away at any time.
        if (char && keycode >= FIRST_SPARE) continue;
        for (const keysym of char ? [found, keysymOf(char)] : [found]) {
          if (keysym && !strokes.has(keysym)) strokes.set(keysym, { keycode, mods, group });
        }
      }
    }
  }
  return strokes;
}

/** A batch ends after Return and Tab, which may move the focus, and when the spare keys run out. */
export function planBatches(
  keysyms: number[],
  layout: Map<number, Stroke>,
  spares: number[],
  limits: StrokeLimits,
): Batch[] {
  const room = spares.length * (limits.levels ? 2 : 1);
  const batches: Batch[] = [];
  let bound = new Map<number, Stroke>();
  let batch: Batch | undefined;
  for (const [at, keysym] of keysyms.entries()) {
    if (!layout.has(keysym) && !bound.has(keysym)) {
      if (!room) throw new Failure('internal', 'The keyboard has no spare key for a character that its layout lacks');
      const wanted = new Set<number>();
      for (let next = at; next < keysyms.length && wanted.size < room; next++) {
        if (!layout.has(keysyms[next] as number)) wanted.add(keysyms[next] as number);
      }
      const list = [...wanted];
      const bindings = new Map<number, Key>();
      bound = new Map();
      for (const [i, keycode] of spares.slice(0, list.length).entries()) {
        const [plain, shifted = plain] = [list[i] as number, list[i + spares.length]];
        bindings.set(keycode, plainKey([plain, shifted]));
        const group = limits.groups[0] ?? 0;
        bound.set(shifted, { keycode, mods: SHIFT, group }).set(plain, { keycode, mods: 0, group });
      }
      batch = { strokes: [], bindings };
      batches.push(batch);
    } else if (!batch) {
      batch = { strokes: [] };
      batches.push(batch);
    }
    batch.strokes.push((layout.get(keysym) ?? bound.get(keysym)) as Stroke);
    if (keysym === RETURN || keysym === TAB || batch.strokes.length === BATCH_STROKES) batch = undefined;
  }
  return batches;
}
