import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import type { Screen } from './ports/display.ts';

const ASK_AGAIN_MS = 200;
const PATIENCE_MS = 10_000;

/** Keys that are sent to a locked screen go into its password box, so a screen that may be locked gets none either. */
export async function refuseIfLocked(progress: Progress, screen: Screen): Promise<void> {
  const patience = progress.within(PATIENCE_MS);
  let locker = await screen.lockedBy();
  while (locker.kind === 'unknown' && !patience.expired) {
    await patience.sleep(ASK_AGAIN_MS);
    locker = await screen.lockedBy();
  }
  if (locker.kind === 'absent') return;
  const state = locker.kind === 'present' ? `is locked (${locker.value})` : `may be locked, since ${locker.reason}`;
  throw new Failure('desktop_locked', `The screen ${state}, so no input was sent`);
}
