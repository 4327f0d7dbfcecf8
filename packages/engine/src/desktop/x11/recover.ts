import { Progress } from '../../progress.ts';
import { readDesktopSettings } from '../settings.ts';
import { connect } from './connection.ts';
import { Devices } from './devices.ts';
import { InputMethod } from './input-method.ts';
import { restoreKeyboard, restorePointer } from './journal.ts';
import { takeTurn } from './turns.ts';
import { Xkb } from './xkb.ts';
import { Sender } from './xtest.ts';

/** The server may take a moment to notice that a client has died. */
const NOTICE_MS = 100;

/**
 * Undoes what a dead Reprise process left: held keys and buttons, spare keys, locks, the input method, its pointers.
 * What a living process holds is left alone.
 */
export async function recoverX11Input(env: NodeJS.ProcessEnv): Promise<void> {
  const connection = await connect(env);
  const inputMethod = new InputMethod(env, readDesktopSettings({}));
  try {
    if (await takeTurn(new Progress(NOTICE_MS), connection, 'pointer'))
      await restorePointer(await Sender.open(connection));
    if (await takeTurn(new Progress(NOTICE_MS), connection, 'keyboard')) {
      await restoreKeyboard({ connection, xkb: await Xkb.open(connection), inputMethod });
    }
    await (await Devices.open(connection))?.sweep();
  } finally {
    inputMethod.close();
    await connection.close();
  }
}
