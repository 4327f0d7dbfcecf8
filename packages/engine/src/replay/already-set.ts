// A click or a key that ticks or unfolds something would undo that where it is so already.

import { type Effect, keysMean, type Step, type StepOf } from '@reprise/schema';
import { popupsOf } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import { grow } from '../geometry.ts';
import type { Control } from '../locate/locator.ts';
import { answerOf } from '../observation.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import { describeTarget } from '../target/describe.ts';
import { describeState, hasState } from '../target/target.ts';
import { decode } from '../vision/images.ts';
import { menuMarkOf } from '../vision/menu-mark.ts';
import type { FoundTarget } from './find-target.ts';
import type { RunContext } from './run-context.ts';

const MENU_PAINT_MS = 500;
const QUIET_MS = 30;
/** The recorded picture of a tick box has this much around it. */
const BOX_MARGIN = 4;
/** A white box hardly stands out from the highlight under the pointer. */
const BOX_CONTRAST = 10;

/** Whether the control is as the recorded input left it. */
export async function isSet(progress: Progress, control: Control | undefined, effect?: Effect): Promise<boolean> {
  const { checked, mixed, expanded } = effect?.state ?? {};
  if (!control || (checked ?? mixed ?? expanded) === undefined) return false;
  const wanted = mixed ? { mixed } : checked === undefined ? { expanded } : { checked };
  if (answerOf(await control.state(progress), (state) => hasState(state, wanted)) !== 'yes') return false;
  progress.log(`It is ${describeState(wanted)} already`);
  return true;
}

/** Some menus and forms paint a tick box that no tree tells of. The recorded picture shows it from before the click. */
async function isPaintedSet(
  progress: Progress,
  run: RunContext,
  { found }: FoundTarget,
  step: StepOf<'click'>,
): Promise<boolean> {
  const { target, effect } = step;
  const isBox = target.role === 'check box' && !target.ancestors && !found.inPopup;
  const png = (isBox || (target.role === 'menu item' && found.inPopup)) && run.job.images[target.image ?? ''];
  if (!png || (step.button ?? 'left') !== 'left' || effect?.opened || effect?.closed || effect?.state) return false;
  const markOf = (pixels: Pixels) => menuMarkOf(pixels, isBox ? BOX_CONTRAST : undefined);
  const before = markOf(await decode(png));
  if (before !== 'empty box' && before !== 'ticked box') return false;
  await run.watch.quiet(progress.within(MENU_PAINT_MS), found.box, QUIET_MS);
  const now = markOf(await run.desktop.display.screen.capture(isBox ? grow(found.box, BOX_MARGIN) : found.box));
  if (isBox ? now === 'other' || now === 'nothing' : before === 'empty box' && now === 'other')
    throw new Failure(
      'target_not_ready',
      `It cannot be told whether ${describeTarget(target)} is ticked already, so it was not clicked`,
    );
  // An icon can look like a ticked box, so only an empty box proves that an item is one that can be ticked.
  if (now !== (before === 'empty box' ? 'ticked box' : 'empty box')) return false;
  progress.log(`It is ${describeState({ checked: now === 'ticked box' })} already`);
  return true;
}

/** If the target is as its click would leave it, does only the rest of the click: it takes the focus, or its menus close. */
export async function leaveIfSet(
  progress: Progress,
  run: RunContext,
  aim: FoundTarget,
  step: StepOf<'click'>,
  next?: Step,
): Promise<boolean> {
  const { control, inPopup } = aim.found;
  if (!(await isSet(progress, control, step.effect)) && !(await isPaintedSet(progress, run, aim, step))) return false;
  if (inPopup) await closeMenus(progress, run, aim);
  else if (control) await control.focus(progress);
  else if (next?.action === 'key' && keysMean(next.keys, 'tab'))
    throw new Failure(
      'wrong_field',
      `Tab is meant to go on from ${describeTarget(step.target)}, which is set already and cannot be given the focus without a click. Record the task again with a click on the next field.`,
    );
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
