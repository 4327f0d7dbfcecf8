// The steps of a new task that a replay will not be able to check, or to find surely.

import type { Frame, Step } from '@reprise/schema';
import { keysMean, targetsOf } from '@reprise/schema';
import { isTerminal } from '../desktop/apps/profiles.ts';
import { describeTarget } from '../target/describe.ts';

/** Keys that pick by place, in an app that has a tree, with nothing to show what they picked. */
function isUnguarded(steps: Step[], i: number, frames: Frame[]): boolean {
  const [before, step, next] = [steps[i - 1], steps[i], steps[i + 1]];
  if (step?.action !== 'key' || step.target || step.effect?.chosen !== undefined) return false;
  const window = frames.find(({ index }) => index === step.frames?.[0])?.window;
  if (!window?.accessible || isTerminal(window)) return false;
  if (keysMean(step.keys, 'anyUpOrDown'))
    return (
      next?.action !== 'key' ||
      !(next.target || keysMean(next.keys, 'anyUpOrDown') || keysMean(next.keys, 'actsOnSelection'))
    );
  return (
    keysMean(step.keys, 'actsOnSelection') &&
    before?.action === 'key' &&
    (keysMean(before.keys, 'anyUpOrDown') || keysMean(before.keys, 'anyTab'))
  );
}

function weaknessesOf(steps: Step[], i: number, frames: Frame[]): (string | false | undefined)[] {
  const [before, step] = [steps[i - 1], steps[i] as Step];
  const showedNowhere =
    step.action === 'type' &&
    step.effect &&
    !Object.keys(step.effect).length &&
    !step.target?.hidden &&
    !step.target?.role;
  const wordless = targetsOf(step).filter(
    (it) => step.action !== 'scroll' && it.image && !it.ancestors && !it.name && !it.label,
  );
  const picksSuggestion = before?.action === 'type' && before.effect?.popup && before.target?.oneLine;
  return [
    showedNowhere && `the typing showed nowhere in ${step.window?.class ?? 'its window'}, so a replay cannot check it`,
    ...wordless.map((it) => `${describeTarget(it)} has no words, so it will be found by its picture alone`),
    isUnguarded(steps, i, frames) && 'the focus could not be read, so a replay cannot check what the key acts on',
    picksSuggestion && 'the keys pick a suggestion by its place. Type it whole or click it, if the list may change',
  ];
}

/** The steps, each with a `warning` if it is weak. */
export const withWarnings = (steps: Step[], frames: Frame[]): Step[] =>
  steps.map((step, i) => {
    const warning = [step.warning, ...weaknessesOf(steps, i, frames)].filter(Boolean).join('; ');
    return warning ? { ...step, warning } : step;
  });
