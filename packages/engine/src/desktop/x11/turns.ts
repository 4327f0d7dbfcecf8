// Locks between all the processes on one display. Each is a passive grab of a button that no mouse has:
// the server gives it to one client at a time, and takes it back when that client dies.
import type { Progress } from '../../progress.ts';
import { type Connection, pack, vanished } from './connection.ts';

const BUTTONS = { pointer: 251, keyboard: 252, devices: 253, focus: 254 };
const GRAB_BUTTON = 28;
const UNGRAB_BUTTON = 29;
const ALL_MODIFIERS = 0xff;
const ASYNCHRONOUS = 1;
const RETRY_MS = 4;

export type Turn = keyof typeof BUTTONS;

/** Tries at least once, and says whether the turn came before the deadline. */
export async function takeTurn(progress: Progress, connection: Connection, turn: Turn): Promise<boolean> {
  const grab = pack('lwbbllbbw', connection.root, 0, ASYNCHRONOUS, ASYNCHRONOUS, 0, 0, BUTTONS[turn], 0, ALL_MODIFIERS);
  for (;;) {
    if (await connection.checked(GRAB_BUTTON, 0, grab).then(() => true, vanished)) return true;
    if (progress.expired) return false;
    await progress.sleep(RETRY_MS);
  }
}

export function endTurn(connection: Connection, turn: Turn): void {
  connection.send(UNGRAB_BUTTON, BUTTONS[turn], pack('lww', connection.root, ALL_MODIFIERS));
}
