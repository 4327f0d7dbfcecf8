// What an input has changed is noted on the root window first. Whoever next has the turn undoes what is still noted.
import { z } from 'zod';
import type { Connection } from './connection.ts';
import type { InputMethod } from './input-method.ts';
import type { Xkb } from './xkb.ts';
import { BUTTONS, type Sender } from './xtest.ts';

const KEYBOARD = '_REPRISE_KEYBOARD';
const POINTER = '_REPRISE_POINTER';

const Key = z.object({ types: z.array(z.int()), groupInfo: z.int(), width: z.int(), keysyms: z.array(z.int()) });
const Changes = z.object({
  /** The spare keys as they were. */
  keys: z.array(z.tuple([z.int(), Key])).optional(),
  locks: z.object({ mods: z.int(), group: z.int() }).optional(),
  engine: z.string().optional(),
});
export type Changes = z.infer<typeof Changes>;

/** The person's keyboard, which all apps read their keymap from. */
export interface CoreKeyboard {
  connection: Connection;
  xkb: Xkb;
  inputMethod: InputMethod;
}

export const noteKeyboard = ({ connection }: CoreKeyboard, changes: Changes): Promise<void> =>
  connection.setText(connection.root, KEYBOARD, JSON.stringify(changes));

/** Needs the keyboard's turn. */
export async function restoreKeyboard(core: CoreKeyboard): Promise<void> {
  const { connection, xkb, inputMethod } = core;
  const note = await connection.text(connection.root, KEYBOARD);
  if (note === undefined) return;
  let changes: Changes = {};
  try {
    changes = Changes.parse(JSON.parse(note));
  } catch {
    // Another version's note, which is dropped.
  }
  if (changes.keys) await xkb.setKeys(await xkb.keymap(), new Map(changes.keys));
  if (changes.locks) xkb.lock(changes.locks);
  // An engine that has been removed since must not stop all later typing.
  if (changes.engine) await inputMethod.switchTo(changes.engine).catch(() => {});
  await connection.setText(connection.root, KEYBOARD, undefined);
  await connection.sync();
}

export const notePointer = (connection: Connection, inUse: boolean): Promise<void> =>
  connection.setText(connection.root, POINTER, inUse ? 'in use' : undefined);

/** Needs the pointer's turn. If its last user died, lets go of whatever is down. */
export async function restorePointer(sender: Sender): Promise<void> {
  const { connection } = sender;
  if (!(await connection.property(connection.root, POINTER))) return;
  for (const keycode of await sender.keysDown()) sender.key(keycode, false);
  for (const button of Object.values(BUTTONS)) sender.button(button, false);
  await notePointer(connection, false);
  await connection.sync();
}
