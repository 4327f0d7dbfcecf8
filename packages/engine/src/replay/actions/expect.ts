import type { StepOf } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { beginCheck } from '../checks/begin.ts';
import type { CheckResult } from '../checks/check.ts';
import { describeExpectation } from '../checks/describe.ts';
import { isOffScreen } from '../checks/table.ts';
import type { Action } from './action.ts';

export const expectAction: Action<StepOf<'expect'>> = {
  kind: 'check',
  fillsItself: true,
  worksWhileLocked: isOffScreen,
  describe: describeExpectation,
  async perform(progress, { run, written }) {
    const look = beginCheck(run, written);
    let last: CheckResult | undefined;
    const isOver = async () => {
      // A look that begins at the deadline would be cut short, and would hide what the one before it saw.
      if (last && progress.expired) return false;
      last = await look(progress);
      return last.answer === 'yes' || last.final;
    };
    const awaited = () => `for the check to hold. So far, ${last?.saw}`;
    await run.watch.until(run.options.dryRun ? progress.within(0) : progress, isOver, awaited);
    if (last?.answer !== 'yes') {
      const expectation = run.scope.describe(describeExpectation(written));
      throw new Failure('expectation_failed', `${expectation}: it does not hold, since ${last?.saw}`);
    }
    if (last.warning) run.warn(last.warning);
    return { proof: last.proof, found: last.found };
  },
};
