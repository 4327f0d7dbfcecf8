import type { StepOf } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { observe } from '../../observation.ts';
import { describeState } from '../../target/target.ts';
import { quote } from '../../text/quote.ts';
import type { Check, CheckResult } from '../checks/check.ts';
import { beginCheck, checkWorksWhileLocked, claimOf, describeSubject } from '../checks/table.ts';
import type { Action } from './action.ts';

function describeExpectation(check: Check): string {
  const { state, contains, equals, changed, empty, absent } = check;
  const claims = [
    ...Object.entries(state ?? {}).map(([name, on]) => `is ${describeState({ [name]: on })}`),
    ...(changed === undefined ? [] : [`was ${changed ? '' : 'not '}written`]),
    ...(empty === undefined ? [] : [`is ${empty ? '' : 'not '}empty`]),
    ...[claimOf(check) ?? []].flat(),
    ...(contains === undefined ? [] : [`contains ${quote(contains)}`]),
    ...(equals === undefined ? [] : [`is ${quote(equals)}`]),
  ].join(' and ');
  if (!claims) return `Expect that ${describeSubject(check)} is ${absent ? 'not ' : ''}there`;
  return `${absent ? 'Rule out' : 'Expect'} that ${describeSubject(check)} ${claims}`;
}

export const expectAction: Action<StepOf<'expect'>> = {
  kind: 'check',
  worksWhileLocked: checkWorksWhileLocked,
  describe: describeExpectation,
  async perform(progress, { run, step, written }) {
    const look = beginCheck({ run, check: step, written });
    let last: CheckResult | undefined;
    const holds = async () => {
      // A look that begins at the deadline would be cut short, and would hide what the one before it saw.
      if (last && progress.expired) return false;
      const result = await observe(look(progress));
      last =
        result.kind === 'present' ? result.value : { answer: 'unknown', saw: 'the app does not answer', proof: 'none' };
      return last.answer === (step.absent ? 'no' : 'yes') && last;
    };
    const awaited = () => `for the check to hold. So far, ${last?.saw}`;
    const seen = await run.watch.until(run.options.dryRun ? progress.within(0) : progress, holds, awaited);
    if (!seen)
      throw new Failure('expectation_failed', `${describeExpectation(step)}: it does not hold, since ${last?.saw}`);
    if (seen.warning) run.warn(seen.warning);
    return { proof: seen.proof, found: seen.found };
  },
};
