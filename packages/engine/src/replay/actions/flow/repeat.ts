import type { StepOf } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import { PageShifts } from '../../tables/page-shifts.ts';
import type { Action, StepCall } from '../action.ts';
import { performRound } from './round.ts';

async function repeatUntilBreak(call: StepCall<StepOf<'repeat'>>): Promise<void> {
  const { steps, max } = call.written;
  for (let round = 1; round <= max; round++) if (await performRound(call, steps, round)) return;
  throw new Failure('limit_exceeded', `No break came in ${max} rounds. If more are needed, raise max`);
}

export const repeatAction: Action<StepOf<'repeat'>> = {
  kind: 'flow',
  describe: ({ max }) => `Repeat, at most ${max} ${max === 1 ? 'time' : 'times'}`,
  async perform(progress, call) {
    const { run } = call;
    if (run.options.dryRun) {
      progress.log('It would begin the first round');
      return { proof: 'none' };
    }
    const [outer, shifts] = [run.pageShifts, new PageShifts()];
    run.pageShifts = shifts;
    try {
      await run.rows.remembering(() => repeatUntilBreak(call));
    } finally {
      run.pageShifts = outer;
    }
    shifts.assertAllRead();
    return { proof: 'none' };
  },
};

export const breakAction: Action<StepOf<'break'>> = {
  kind: 'flow',
  describe: () => 'Leave the loop',
  perform: async () => ({ proof: 'none', breaks: true }),
};
