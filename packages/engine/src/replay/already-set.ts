// A click or a key that ticks or unfolds something would undo that where it is so already.

import type { Effect } from '@reprise/schema';
import { popupsOf } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Control } from '../locate/locator.ts';
import { answerOf } from '../observation.ts';
import type { Progress } from '../progress.ts';
import { describeState, hasState } from '../target/target.ts';
import type { FoundTarget } from './find-target.ts';
import type { RunContext } from './run-context.ts';

/** Whether the control is as the recorded input left it. */
export async function isSet(progress: Progress, control: Control | undefined, effect?: Effect): Promise<boolean> {
  const { checked, expanded } = effect?.state ?? {};
  if (!control || (checked ?? expanded) === undefined) return false;
  const wanted = checked === undefined ? { expanded } : { checked };
  if (answerOf(await control.state(progress), (state) => hasState(state, wanted)) !== 'yes') return false;
  progress.log(`It is ${describeState(wanted)} already`);
  return true;
}

/** If the target is as its click would leave it, does only the rest of the click: it takes the focus, or its menus close. */
export async function leaveIfSet(
  progress: Progress,
  run: RunContext,
  aim: FoundTarget,
  effect?: Effect,
): Promise<boolean> {
  const { control, inPopup } = aim.found;
  if (!(await isSet(progress, control, effect))) return false;
  if (inPopup) await closeMenus(progress, run, aim);
  else await control?.focus(progress);
  return true;
}

async function closeMenus(progress: Progress, run: RunContext, { window }: FoundTarget): Promise<void> {
  const menus = () => popupsOf(run.windows.all(), window).length;
  const input = await run.input();
  for (let open = menus(); open; open = menus()) {
    run.beforeInput();
    await input.press(progress, window, 'Escape');
    if (!(await run.watch.until(progress, () => menus() < open)))
      throw new Failure('no_effect', 'The item was set already, and its menu would not close');
    await run.windows.ping(progress, window.id);
  }
}
