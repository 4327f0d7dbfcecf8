import type { StepOf } from '@reprise/schema';
import type { Action } from './action.ts';

export const waitAction: Action<StepOf<'wait'>> = {
  kind: 'passive',
  worksWhileLocked: () => true,
  describe: ({ ms }) => `Wait ${ms} ms`,
  async perform(progress, { run, step: { ms } }) {
    if (!run.options.dryRun) await progress.renewed(ms).sleep(ms);
    return { proof: 'none' };
  },
};
