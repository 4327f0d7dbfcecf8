// The effect of a step that was never recorded: any sign that the input did something.
import { isDeepStrictEqual } from 'node:util';
import type { Proof } from '@reprise/schema';
import { isManaged, popupsOf } from '../../desktop/windows.ts';
import type { Progress } from '../../progress.ts';
import type { EffectContext } from './effect.ts';

/** How long any effect may take, where the step must have one and where it need not. */
const SOME_EFFECT_MS = 8000;
const MAYBE_EFFECT_MS = 150;
const ANNOUNCED_DIALOG_MS = 3000;
const QUIET_MS = 100;
const SETTLE_MS = 600;

/** Call it before the input, and its result after. That tells how an effect was seen, if one was. */
export async function prepareGuess(
  before: Progress,
  { run, window, found, guess = 'maybe', windowChanges, screenChange }: EffectContext,
): Promise<(progress: Progress) => Promise<Proof | undefined>> {
  const control = guess === 'elsewhere' ? found?.control : undefined;
  const caption = await control?.text(before);
  const screen = await screenChange(before);
  const captionChanged = async (progress: Progress) => {
    const now = await control?.text(progress);
    return now?.kind !== 'unknown' && !isDeepStrictEqual(now, caption);
  };
  const showsChange = async (progress: Progress) =>
    control ? (await screen.happened(progress)) || captionChanged(progress) : screen.anything();
  const newWindow = () => windowChanges.arrivals().some((it) => isManaged(it) && it.pid === window.pid);
  const windowsChanged = () =>
    windowChanges.isGone(window) ||
    newWindow() ||
    windowChanges.titleChanged(window) ||
    popupsOf(windowChanges.arrivals(), window).length > 0;

  return async (progress) => {
    const { windows, watch } = run;
    if (guess === 'dialog') await watch.until(progress.within(ANNOUNCED_DIALOG_MS), newWindow);
    // An app that has answered a ping has begun whatever the input asked of it.
    if (!windowsChanged()) await windows.ping(progress, window.id);
    const patience = progress.within(guess === 'maybe' ? MAYBE_EFFECT_MS : SOME_EFFECT_MS);
    if (!(await watch.until(patience, async () => windowsChanged() || showsChange(progress))))
      return guess === 'maybe' ? 'none' : undefined;
    if (!windowsChanged()) await watch.quiet(progress.within(SETTLE_MS), run.desktop.display.screen.box(), QUIET_MS);
    return windowsChanged() ? 'window' : 'screen';
  };
}
