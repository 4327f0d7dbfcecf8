import type { StepOf } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import type { Action } from '../action.ts';
import { performRound } from './round.ts';

export const repeatAction: Action<StepOf<'repeat'>> = {
  kind: 'flow',
  describe: ({ max }) => `Repeat, at most ${max} ${max === 1 ? 'time' : 'times'}`,
  async perform(progress, call) {
    const { run, written } = call;
    if (run.options.dryRun) {
      progress.log('It would begin the first round');
      return { proof: 'none' };
    }
    return run.rows.remembering(async () => {
      for (let round = 1; round <= written.max; round++)
        if (await performRound(call, written.steps, round)) return { proof: 'none' };
      throw new Failure('limit_exceeded', `No break came in ${written.max} rounds. If more are needed, raise max`);
    });
  },
};

export const breakAction: Action<StepOf<'break'>> = {
  kind: 'flow',
  describe: () => 'Leave the loop',
  perform: async () => ({ proof: 'none', breaks: true }),
};
