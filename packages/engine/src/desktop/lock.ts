import { Failure } from '../failure.ts';
import type { Screen } from './ports/display.ts';

/** Keys that are sent to a locked screen go into its password box. */
export async function refuseIfLocked(screen: Screen): Promise<void> {
  const locker = await screen.lockedBy();
  if (locker.kind === 'present')
    throw new Failure('desktop_locked', `The screen is locked (${locker.value}), so no input was sent`);
}
