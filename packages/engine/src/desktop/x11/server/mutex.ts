// Mutexes that all Reprise processes on one display share. Each is a passive grab of a button that no mouse has: the
// server grants such a grab to one client at a time, and releases it when that client dies.
import type { Progress } from '../../../progress.ts';
import { type Connection, ignoreXError, pack } from './connection.ts';

const BUTTONS = { pointer: 251, keyboard: 252, devices: 253, focus: 254 };
const GRAB_BUTTON = 28;
const UNGRAB_BUTTON = 29;
const ALL_MODIFIERS = 0xff;
const ASYNCHRONOUS = 1;
const RETRY_MS = 4;

export type MutexName = keyof typeof BUTTONS;

/** Tries at least once, and says whether the mutex was acquired before the deadline. */
export async function acquireMutex(progress: Progress, connection: Connection, name: MutexName): Promise<boolean> {
  const grab = pack('lwbbllbbw', connection.root, 0, ASYNCHRONOUS, ASYNCHRONOUS, 0, 0, BUTTONS[name], 0, ALL_MODIFIERS);
  for (;;) {
    if (await connection.checked(GRAB_BUTTON, 0, grab).then(() => true, ignoreXError)) return true;
    if (progress.expired) return false;
    await progress.sleep(RETRY_MS);
  }
}

export function releaseMutex(connection: Connection, name: MutexName): void {
  connection.send(UNGRAB_BUTTON, BUTTONS[name], pack('lww', connection.root, ALL_MODIFIERS));
}
