// The XKB requests that the `x11` package lacks. They apply to the connection's own keyboard, which may be an agent's.
import { Failure } from '../../../failure.ts';
import { type Connection, pack } from '../server/connection.ts';
import { type Key, Keymap, plainKey, writeKey } from './keymap.ts';

export const XKB = { useExtension: 0, getState: 4, latchLockState: 5, getMap: 8, setMap: 9, getKeyboardByName: 23 };
export const MAP_PARTS = { types: 1, keysyms: 2, modifiers: 4 };
const CORE_KEYBOARD = 0x100;

export interface Locks {
  mods: number;
  group: number;
}

export class Xkb {
  private last?: Keymap;

  private constructor(
    private readonly connection: Connection,
    readonly opcode: number,
  ) {}

  static async open(connection: Connection): Promise<Xkb> {
    const extension = await connection.extension('XKEYBOARD');
    if (!extension) throw new Failure('desktop_unavailable', 'The X server lacks the XKEYBOARD extension');
    await connection.request(extension.majorOpcode, XKB.useExtension, pack('ww', 1, 0));
    return new Xkb(connection, extension.majorOpcode);
  }

  /** The map is fetched every time, because VNC servers change it without sending an event. */
  async keymap(): Promise<Keymap> {
    const parts = MAP_PARTS.types | MAP_PARTS.keysyms | MAP_PARTS.modifiers;
    const { data } = await this.connection.request(this.opcode, XKB.getMap, pack('wwlllll', CORE_KEYBOARD, parts));
    if (!this.last?.reply.equals(data)) this.last = new Keymap(data);
    return this.last;
  }

  /** `held` is the modifiers whose keys are down. */
  async state(): Promise<{ held: number; latched: number; locks: Locks }> {
    const { data } = await this.connection.request(this.opcode, XKB.getState, pack('ww', CORE_KEYBOARD));
    return {
      held: data.readUInt8(1),
      latched: data.readUInt8(2),
      locks: { mods: data.readUInt8(3), group: data.readUInt8(5) },
    };
  }

  /** Sets the locked modifiers and group, and drops latched modifiers. */
  lock({ mods, group }: Locks): void {
    this.connection.send(this.opcode, XKB.latchLockState, pack('wbbbbbbl', CORE_KEYBOARD, 0xff, mods, 1, group, 0xff));
  }

  /** Changes some keys in one request, so that apps read the map anew once and not once for each key. */
  async setKeys(keymap: Keymap, changes: Map<number, Key>): Promise<void> {
    const first = Math.min(...changes.keys());
    const keys = Array.from(
      { length: Math.max(...changes.keys()) - first + 1 },
      (_, i) => changes.get(first + i) ?? keymap.keys.get(first + i) ?? plainKey([]),
    );
    const total = keys.reduce((sum, key) => sum + key.keysyms.length, 0);
    const range = [keymap.minKeycode, keymap.maxKeycode, 0, 0, first, keys.length, total];
    const header = pack('wwwbbbbbbwwllll', CORE_KEYBOARD, MAP_PARTS.keysyms, 0, ...range);
    await this.connection.checked(this.opcode, XKB.setMap, header, ...keys.map(writeKey));
  }
}
