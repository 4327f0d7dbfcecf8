import { Progress } from '../../../progress.ts';
import { readDesktopSettings } from '../../settings.ts';
import { IbusBypass } from '../ibus/bypass.ts';
import { Xkb } from '../keymap/xkb.ts';
import { connect } from '../server/connection.ts';
import { Devices } from '../server/devices.ts';
import { acquireMutex } from '../server/mutex.ts';
import { restoreKeyboard, restorePointer } from './undo.ts';
import { XtestSender } from './xtest.ts';

/** The server may take a moment to notice that a client has died. */
const NOTICE_MS = 100;

/**
 * Undoes what a dead Reprise process left behind: held keys and buttons, bound spare keys, locks, a switched input
 * method, and its pointers. Whatever a living process holds a mutex for is left alone.
 */
export async function recoverX11Input(env: NodeJS.ProcessEnv): Promise<void> {
  const connection = await connect(env);
  const ibusBypass = new IbusBypass(env, readDesktopSettings({}));
  try {
    if (await acquireMutex(new Progress(NOTICE_MS), connection, 'pointer'))
      await restorePointer(await XtestSender.open(connection));
    if (await acquireMutex(new Progress(NOTICE_MS), connection, 'keyboard')) {
      await restoreKeyboard({ connection, xkb: await Xkb.open(connection), ibusBypass });
    }
    await (await Devices.open(connection))?.removeAbandonedPairs();
  } finally {
    ibusBypass.close();
    await connection.close();
  }
}
