import type { XTest } from 'x11';
import { EVENT } from '../input/xtest.ts';
import type { Connection } from '../server/connection.ts';

const RELATIVE = 1;

/** Moves the pointer by a pixel and back, which wakes a blank screen and does nothing to a locked one. */
export async function nudgePointer(connection: Connection): Promise<void> {
  const xtest = await connection.load<XTest>('xtest');
  for (const dx of [1, -1]) xtest?.FakeInput(EVENT.motion, RELATIVE, 0, 0, dx, 0);
  await connection.sync();
}
