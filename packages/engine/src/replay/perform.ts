import type { Step } from '@reprise/schema';
import { keysMean } from '@reprise/schema';
import { refuseIfLocked } from '../desktop/lock.ts';
import type { Progress } from '../progress.ts';
import type { ActionResult, StepPlace } from './actions/action.ts';
import { actionOf } from './actions/table.ts';
import { leaveApp } from './ending.ts';
import { isTargetAbsent } from './optional.ts';
import type { RunContext } from './run-context.ts';

/** Does one step of any kind. */
export async function perform(
  progress: Progress,
  run: RunContext,
  written: Step,
  place: StepPlace,
): Promise<ActionResult> {
  const action = actionOf(written);
  const isFlow = action.kind === 'flow';
  const step = isFlow || action.fillsItself ? written : run.filled(written);
  // What is only calculated does not come between an input and the checks of it.
  const following = place.following.filter((it) => it.action !== 'set');
  const performInner = (inner: Step, rest: Step[] = []) =>
    perform(progress.renewed(run.stepTimeoutMs), run, inner, { ...place, following: [...rest, ...following] });
  const call = { ...place, run, step, written, following, performInner };
  if (!(action.worksWhileLocked?.(step) ?? isFlow)) await refuseIfLocked(progress, run.desktop.display.screen);
  // What the last input led to is judged before the task goes on elsewhere, where it might build on a failure.
  if (action.kind === 'navigation' || action.kind === 'script') await leaveApp(progress, run);
  const skipped = step.optional && !isFlow && (await isTargetAbsent(progress, { ...call, step: run.filled(written) }));
  if (skipped) progress.log('Its target is absent, and it is optional');
  // In a loop, its name would go on standing for what it read of an earlier row.
  if (skipped && written.action === 'read') run.scope.forget(written.as, written);
  const result: ActionResult = skipped ? { proof: 'none', skipped } : await action.perform(progress, call);
  if (action.kind === 'input' && step.action !== 'type' && (step.action !== 'key' || keysMean(step.keys, 'anyTab')))
    run.keyedField = undefined;
  if (action.kind === 'input' && step.action !== 'scroll' && step.action !== 'hover') run.scrollSearch = undefined;
  if (action.kind === 'input' && !skipped) run.lastInput = written;
  if (action.kind !== 'check' && action.kind !== 'passive' && !isFlow) {
    run.tabbed = step.action === 'key' && keysMean(step.keys, 'tab');
    const effect = 'effect' in step ? step.effect : undefined;
    run.openedArea = effect?.state?.expanded || (effect?.fills && effect.gone) ? effect.area : undefined;
  }
  return result;
}
