// A click or a key that ticks or unfolds something would undo that where it is so already.
import type { Effect } from '@reprise/schema';
import { Failure } from '../failure.ts';
import type { Control } from '../locate/locator.ts';
import type { Progress } from '../progress.ts';
import { holds } from './effects.ts';
import type { Aim } from './find.ts';
import type { Stage } from './stage.ts';
import { popupsOf } from './windows.ts';

/** Whether the control is as the recorded input left it. */
export async function isSet(progress: Progress, control: Control | undefined, effect?: Effect): Promise<boolean> {
  const { checked, expanded } = effect?.state ?? {};
  if (!control || (checked ?? expanded) === undefined) return false;
  if (!holds(checked === undefined ? { expanded } : { checked }, await control.state(progress))) return false;
  progress.log(`It is ${(checked ?? expanded) ? '' : 'not '}${checked === undefined ? 'expanded' : 'checked'} already`);
  return true;
}

/** If the target is as its click would leave it, does only the rest of the click: it takes the focus, or its menus close. */
export async function leaveIfSet(progress: Progress, stage: Stage, aim: Aim, effect?: Effect): Promise<boolean> {
  const { control, inPopup } = aim.found;
  if (!(await isSet(progress, control, effect))) return false;
  if (inPopup) await closeMenus(progress, stage, aim);
  else await control?.focus(progress);
  return true;
}

async function closeMenus(progress: Progress, stage: Stage, { window }: Aim): Promise<void> {
  const menus = () => popupsOf(stage.windows.all(), window).length;
  const input = await stage.input();
  for (let open = menus(); open; open = menus()) {
    stage.beforeInput();
    await input.press(progress, 'Escape', { window: window.id });
    if (!(await stage.watch.until(progress, () => menus() < open)))
      throw new Failure('no_effect', 'The item was set already, and its menu would not close');
    await stage.windows.ping(progress, window.id);
  }
}
