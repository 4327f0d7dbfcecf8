import type { StepOf } from '@reprise/schema';
import { decide } from '../../checks/decide.ts';
import { describeCheck } from '../../checks/describe.ts';
import { isOffScreen } from '../../checks/table.ts';
import type { Action } from '../action.ts';

export const ifAction: Action<StepOf<'if'>> = {
  kind: 'flow',
  worksWhileLocked: ({ when }) => isOffScreen(when),
  describe: ({ when }) => `If ${describeCheck(when)}`,
  async perform(progress, { run, written, following, performBlock }) {
    const holds = await decide(progress, run, written.when);
    progress.log(holds ? 'It is so' : 'It is not so');
    const steps = holds ? written.steps : written.else;
    if (!steps || run.options.dryRun) return { proof: 'none' };
    return { proof: 'none', breaks: await performBlock(steps, { label: holds ? '' : '.else', following }) };
  },
};
