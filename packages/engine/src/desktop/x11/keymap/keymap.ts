// An XKB keymap: which keysym a key gives under which modifiers and group.
import type { Modifier } from '@reprise/schema';
import { charOf, keysymOf, nameOf, withCase } from '../../keyboard/keysyms.ts';
import { pack } from '../server/connection.ts';

export const SHIFT = 1;
export const LOCK = 2;

export interface Key {
  /** The index of its type in each of the four groups. */
  types: number[];
  /**
   * The number of groups (layouts) in the low four bits. The high bits say which group stands in for one that the key
   * lacks.
   */
  groupInfo: number;
  width: number;
  keysyms: number[];
}

interface KeyType {
  mask: number;
  entries: { mods: number; level: number; preserve: number }[];
}

/** A key with one group. Every keymap begins with the same three key types: one level, two levels, and a letter. */
export const plainKey = (keysyms: number[], letter = false): Key => ({
  types: [letter ? 2 : Math.max(0, keysyms.length - 1), 0, 0, 0],
  groupInfo: keysyms.length ? 1 : 0,
  width: keysyms.length,
  keysyms,
});

/** Keys as XkbGetMap and XkbSetMap carry them. */
export function readKeys(data: Buffer, start: number, first: number, count: number) {
  const keys = new Map<number, Key>();
  let at = start;
  for (let keycode = first; keycode < first + count; keycode++) {
    const keysyms = Array.from({ length: data.readUInt16LE(at + 6) }, (_, i) => data.readUInt32LE(at + 8 + 4 * i));
    const types = [...data.subarray(at, at + 4)];
    keys.set(keycode, { types, groupInfo: data.readUInt8(at + 4), width: data.readUInt8(at + 5), keysyms });
    at += 8 + 4 * keysyms.length;
  }
  return { keys, end: at };
}

export const writeKey = ({ types, groupInfo, width, keysyms }: Key): Buffer =>
  pack(`bbbbbbw${'l'.repeat(keysyms.length)}`, ...types, groupInfo, width, keysyms.length, ...keysyms);

const MODIFIER_KEYSYMS = {
  shift: /^Shift_/,
  ctrl: /^Control_/,
  alt: /^Alt_/,
  super: /^Super_/,
  level3: /^ISO_Level3_Shift$/,
};

export class Keymap {
  readonly keys: Map<number, Key>;
  /** The modifier bits of each key that has some. */
  readonly modifierKeys = new Map<number, number>();
  readonly minKeycode: number;
  readonly maxKeycode: number;
  readonly groups: number;
  private readonly types: KeyType[] = [];
  private readonly found = new Map<string, { keycode: number; mask: number } | undefined>();

  /** From a reply to XkbGetMap that holds the types, the keysyms and the modifier map. */
  constructor(readonly reply: Buffer) {
    this.minKeycode = reply.readUInt8(2);
    this.maxKeycode = reply.readUInt8(3);
    let at = 32;
    for (let type = 0; type < reply.readUInt8(7); type++) {
      const [count, preserves] = [reply.readUInt8(at + 5), reply.readUInt8(at + 6)];
      const entries = Array.from({ length: count }, (_, i) => ({
        active: reply.readUInt8(at + 8 + 8 * i),
        mods: reply.readUInt8(at + 9 + 8 * i),
        level: reply.readUInt8(at + 10 + 8 * i),
        preserve: preserves ? reply.readUInt8(at + 8 + 8 * count + 4 * i) : 0,
      }));
      this.types.push({ mask: reply.readUInt8(at), entries: entries.filter((entry) => entry.active) });
      at += 8 + count * (preserves ? 12 : 8);
    }
    const { keys, end } = readKeys(reply, at, reply.readUInt8(9), reply.readUInt8(12));
    this.keys = keys;
    this.groups = Math.max(1, ...[...keys.values()].map((key) => key.groupInfo & 15));
    for (let i = 0; i < reply.readUInt8(25); i++) {
      this.modifierKeys.set(reply.readUInt8(end + 2 * i), reply.readUInt8(end + 2 * i + 1));
    }
  }

  /**
   * The keysym that apps get for a key. Caps Lock makes it a capital, unless the key's type already used Caps Lock to
   * choose the level.
   */
  keysym(key: Key | undefined, mods: number, group: number): number {
    const groups = key ? key.groupInfo & 15 : 0;
    if (!key || !groups) return 0;
    const redirected = (key.groupInfo >> 4) & 3;
    const outside = key.groupInfo & 0x40 ? groups - 1 : key.groupInfo & 0x80 ? redirected % groups : group % groups;
    const used = group < groups ? group : outside;
    const type = this.types[key.types[used] ?? 0] ?? { mask: 0, entries: [] };
    const entry = type.entries.find((it) => it.mods === (mods & type.mask));
    const keysym = key.keysyms[used * key.width + (entry?.level ?? 0)] ?? 0;
    const consumed = type.mask & ~(entry?.preserve ?? 0);
    const char = mods & LOCK & ~consumed ? charOf(keysym) : undefined;
    return char && withCase(char, 'upper') !== char ? keysymOf(withCase(char, 'upper')) : keysym;
  }

  /** A key that acts as the modifier in every group, and the modifier's bit. */
  modifier(name: Modifier | 'level3'): { keycode: number; mask: number } | undefined {
    if (!this.found.has(name)) {
      const isHeldBy = (keycode: number, group: number) =>
        MODIFIER_KEYSYMS[name].test(nameOf(this.keysym(this.keys.get(keycode), 0, group)));
      const entry = [...this.modifierKeys].find(([keycode]) => [0, 1, 2, 3].every((group) => isHeldBy(keycode, group)));
      this.found.set(name, entry && { keycode: entry[0], mask: entry[1] });
    }
    return this.found.get(name);
  }

  maskOf(modifiers: Modifier[]): number {
    return modifiers.reduce((mask, name) => mask | (this.modifier(name)?.mask ?? 0), 0);
  }

  modifiersIn(mods: number): Modifier[] {
    return (['ctrl', 'alt', 'shift', 'super'] as const).filter((name) => mods & this.maskOf([name]));
  }
}
