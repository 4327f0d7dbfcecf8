// Lets one process clean up after another that crashed. Before an input changes the keyboard or uses the pointer, it
// saves how to undo that in a property of the root window. The next holder of the mutex undoes whatever is still saved.
import { z } from 'zod';
import type { IbusBypass } from '../ibus/bypass.ts';
import type { Xkb } from '../keymap/xkb.ts';
import type { Connection } from '../server/connection.ts';
import { BUTTONS, type XtestSender } from './xtest.ts';

const KEYBOARD = '_REPRISE_KEYBOARD';
const POINTER = '_REPRISE_POINTER';

const Key = z.object({ types: z.array(z.int()), groupInfo: z.int(), width: z.int(), keysyms: z.array(z.int()) });
const KeyboardUndo = z.object({
  /** The spare keys as they were. */
  keys: z.array(z.tuple([z.int(), Key])).optional(),
  locks: z.object({ mods: z.int(), group: z.int() }).optional(),
  engine: z.string().optional(),
});
export type KeyboardUndo = z.infer<typeof KeyboardUndo>;

/** The person's keyboard, which all apps read their keymap from. */
export interface CoreKeyboard {
  connection: Connection;
  xkb: Xkb;
  ibusBypass: IbusBypass;
}

export const saveKeyboardUndo = ({ connection }: CoreKeyboard, changes: KeyboardUndo): Promise<void> =>
  connection.setText(connection.root, KEYBOARD, JSON.stringify(changes));

/** The caller must hold the `keyboard` mutex. */
export async function restoreKeyboard(core: CoreKeyboard): Promise<void> {
  const { connection, xkb, ibusBypass } = core;
  const note = await connection.text(connection.root, KEYBOARD);
  if (note === undefined) return;
  let changes: KeyboardUndo = {};
  try {
    changes = KeyboardUndo.parse(JSON.parse(note));
  } catch {
    // Another version of Reprise saved this in a form that cannot be read, so it is dropped.
  }
  if (changes.keys) await xkb.setKeys(await xkb.keymap(), new Map(changes.keys));
  if (changes.locks) xkb.lock(changes.locks);
  // An engine that has been removed since must not stop all later typing.
  if (changes.engine) await ibusBypass.switchTo(changes.engine).catch(() => {});
  await connection.setText(connection.root, KEYBOARD, undefined);
  await connection.sync();
}

export const markPointerInUse = (connection: Connection, inUse: boolean): Promise<void> =>
  connection.setText(connection.root, POINTER, inUse ? 'in use' : undefined);

/**
 * If the pointer's last user died, releases the keys and buttons that are down. The caller must hold the `pointer`
 * mutex.
 */
export async function restorePointer(sender: XtestSender): Promise<void> {
  const { connection } = sender;
  if (!(await connection.property(connection.root, POINTER))) return;
  for (const keycode of await sender.keysDown()) sender.key(keycode, false);
  for (const button of Object.values(BUTTONS)) sender.button(button, false);
  await markPointerInUse(connection, false);
  await connection.sync();
}
