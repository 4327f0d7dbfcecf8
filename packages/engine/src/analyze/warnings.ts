// The steps of a new task that a replay will not be able to check, or to find surely.

import type { Frame, Step, Target } from '@reprise/schema';
import { keysMean, targetsOf } from '@reprise/schema';
import { isTerminal } from '../desktop/apps/profiles.ts';
import { ADJUSTABLE, ITEMS, MENU_ITEMS } from '../desktop/tree/roles.ts';
import { describeTarget } from '../target/describe.ts';
import { roleOf } from '../target/target.ts';

const isOption = (target?: Target): boolean =>
  target?.name !== undefined && (ITEMS.has(roleOf(target)) || MENU_ITEMS.has(roleOf(target)));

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

/** Arrow keys right after typing, where neither they nor the keys that follow show which suggestion they came to. */
function picksUnseenSuggestion(steps: Step[], i: number): boolean {
  const before = steps[i - 1];
  if (before?.action !== 'type' || !before.effect?.popup || !before.target?.oneLine) return false;
  const end = steps.findIndex((step, at) => at >= i && step.action !== 'key');
  return !steps
    .slice(i, end < 0 ? undefined : end)
    .some(
      (step) =>
        step.action === 'key' && (step.effect?.fills || step.effect?.chosen !== undefined || isOption(step.target)),
    );
}

function weaknessesOf(steps: Step[], i: number, frames: Frame[]): (string | false | undefined)[] {
  const step = steps[i] as Step;
  const showedNowhere =
    step.action === 'type' &&
    step.effect &&
    !Object.keys(step.effect).length &&
    !step.target?.hidden &&
    !step.target?.role;
  const wordless = targetsOf(step).filter(
    (it) =>
      step.action !== 'scroll' &&
      it.image &&
      !it.ancestors &&
      !it.name &&
      !it.label &&
      !it.fieldLine &&
      it.area !== 'main',
  );
  return [
    showedNowhere && `the typing showed nowhere in ${step.window?.class ?? 'its window'}, so a replay cannot check it`,
    ...wordless.map((it) =>
      it.area
        ? 'nothing names the spot that was pressed, so a replay stops unless its surroundings look the same'
        : `${describeTarget(it)} has no words, so it will be found by its picture alone`,
    ),
    step.action === 'click' &&
      ADJUSTABLE.has(roleOf(step.target)) &&
      !['type', 'key'].includes(steps[i + 1]?.action ?? '') &&
      'no new value was seen, so the click is repeated from whatever value a replay finds',
    isUnguarded(steps, i, frames) && 'the focus could not be read, so a replay cannot check what the key acts on',
    picksUnseenSuggestion(steps, i) &&
      'the app did not tell which suggestion the keys picked, so a replay will stop here. Type it whole or click it',
  ];
}

/** The steps, each with a `warning` if it is weak. */
export const withWarnings = (steps: Step[], frames: Frame[]): Step[] =>
  steps.map((step, i) => {
    const warning = [step.warning, ...weaknessesOf(steps, i, frames)].filter(Boolean).join('; ');
    if (!warning) return step;
    const picksBlindly =
      step.action === 'key' &&
      keysMean(step.keys, 'anyUpOrDown') &&
      (isUnguarded(steps, i, frames) || picksUnseenSuggestion(steps, i));
    return picksBlindly ? { ...step, warning, effect: { ...step.effect, unseenChoice: true } } : { ...step, warning };
  });
