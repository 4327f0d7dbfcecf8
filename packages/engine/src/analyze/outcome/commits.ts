// The steps that may achieve something, and the stretch of the recording that each one answers for.

import type { Frame, Step, StepOf } from '@reprise/schema';
import { keysMean } from '@reprise/schema';
import { FIELDS } from '../../desktop/tree/roles.ts';
import { roleOf } from '../../target/target.ts';

export interface Commit {
  /** Its place among the steps. */
  index: number;
  step: StepOf<'click' | 'key' | 'drag' | 'adjust'>;
  frame: Frame;
  /** No later step of this kind comes before the task leaves the app. */
  endsVisit: boolean;
  /** When it was made, and when the next input followed that could have changed the window. Both as ISO times. */
  from: string;
  to: string;
}

/** It sorts after every ISO time. */
export const END_OF_TIME = '9';

/** Focusing a field, scrolling, moving in a list and opening a menu achieve nothing yet. */
function mayAchieve(step: Step): step is Commit['step'] {
  if (step.action === 'click')
    return (
      !FIELDS.has(roleOf(step.target)) &&
      roleOf(step.target) !== 'combo box' &&
      step.effect?.popup !== 'opened' &&
      !step.effect?.state?.focused &&
      !step.target.caret &&
      !step.target.arrow
    );
  if (step.action === 'key') return !keysMean(step.keys, 'mayShowNothing') || keysMean(step.keys, 'delete');
  return step.action === 'drag' || step.action === 'adjust';
}

export function commitsOf(steps: Step[], frames: Frame[]): Commit[] {
  const byIndex = new Map(frames.map((it) => [it.index, it]));
  const frameOf = (step?: Step) => byIndex.get(step?.frames?.[0] ?? 0);
  return steps.flatMap((step, index) => {
    const frame = frameOf(step);
    if (!frame || !mayAchieve(step)) return [];
    const later = steps.slice(index + 1);
    const leaving = later.findIndex(({ action }) => action === 'window');
    const sameApp = (it: Step) => 'window' in it && it.window?.class === step.window?.class;
    const next = later.find((it) => sameApp(it) && it.action !== 'scroll' && it.action !== 'hover');
    const endsVisit = !later.slice(0, leaving < 0 ? undefined : leaving).some(mayAchieve);
    return [{ index, step, frame, endsVisit, from: frame.at, to: frameOf(next)?.at ?? END_OF_TIME }];
  });
}
