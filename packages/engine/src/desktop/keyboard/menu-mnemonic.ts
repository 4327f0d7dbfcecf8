import type { Progress } from '../../progress.ts';
import type { Chord } from './chord.ts';
import { charOf } from './keysyms.ts';

const PAUSES = 3;
const PAUSE_MS = 10;

export const isMenuMnemonic = ({ modifiers, keysym }: Chord): boolean =>
  modifiers.join() === 'alt' && keysym !== undefined && charOf(keysym) !== undefined;

/**
 * Pauses between Alt and a menu's letter. With accessibility on, Qt handles a plain key such as Alt only after a round
 * trip to the accessibility bus, but a shortcut at once. The late Alt would then close the menu that the letter opened.
 * No event marks the end of that round trip.
 */
export async function letAltArrive(progress: Progress, ping: (progress: Progress) => Promise<unknown>): Promise<void> {
  for (let i = 0; i < PAUSES; i++) {
    await ping(progress.within(0));
    await progress.sleep(PAUSE_MS);
  }
}
