import { paramsIn, type Step, walkSteps } from '@reprise/schema';
import type { StepCall } from '../action.ts';

/** The keys of the windows that a placeholder chooses, and that may be others in each round. */
const varyingKeys = (steps: Step[]): number[] =>
  walkSteps(steps).flatMap(({ step }) =>
    step.action === 'window' && step.key !== undefined && paramsIn(`${step.url} ${step.document} ${step.title}`).length
      ? [step.key]
      : [],
  );

/** Does one round of a loop, and tells whether a `break` ended it. */
export async function performRound({ run, performBlock }: StepCall, steps: Step[], number: number): Promise<boolean> {
  // A dialog of the last round has closed, and its key will stand for the one that this round opens.
  for (const [key, id] of run.keyed) if (!run.windows.get(id)) run.keyed.delete(key);
  run.loops++;
  try {
    return await performBlock(steps, { label: `[${number}]` });
  } finally {
    run.loops--;
    for (const key of varyingKeys(steps)) run.keyed.delete(key);
  }
}
