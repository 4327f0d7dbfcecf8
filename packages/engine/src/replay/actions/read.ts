import type { StepOf } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { describeTarget } from '../../target/describe.ts';
import { findStepTarget } from '../find-target.ts';
import { readFound } from '../read-text.ts';
import type { Action } from './action.ts';

export const readAction: Action<StepOf<'read'>> = {
  kind: 'passive',
  describe: (step) => `Read ${describeTarget(step.target)} as ${step.as}`,
  async perform(progress, call) {
    const { run, step } = call;
    const { found } = await findStepTarget(progress, call, { reading: true });
    const text = await readFound(progress, run, found);
    if (text.kind !== 'present') {
      const reason = text.kind === 'unknown' ? text.reason : 'it has just gone';
      throw new Failure('expectation_failed', `Nothing can be read from ${describeTarget(step.target)}: ${reason}`);
    }
    run.outputs[step.as] = text.value.trim();
    run.values[step.as] = text.value.trim();
    return { proof: found.control ? 'state' : 'screen', found };
  },
};
