import { LIMITS, type StepOf, type Value } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import { textOf } from '../../../text/liquid.ts';
import { excerpt, quote } from '../../../text/quote.ts';
import { decide } from '../../checks/decide.ts';
import { describeCheck } from '../../checks/describe.ts';
import { isOffScreen } from '../../checks/table.ts';
import type { Action, StepCall } from '../action.ts';
import { performRound } from './round.ts';

type Each = StepOf<'each'>;

const describeItem = (item: Value): string =>
  quote(item && typeof item === 'object' ? Object.values(item).map(textOf).filter(Boolean).join(' · ') : textOf(item));

/** A copy, because the loop may append to the list that it goes through. */
function listOf({ run, written }: StepCall<Each>): Value[] {
  const list = run.scope.valueOf(written.in);
  if (!Array.isArray(list))
    throw new Failure('invalid_value', `${written.in} is not a list: it is ${excerpt(textOf(list))}`);
  if (list.length > LIMITS.rounds)
    throw new Failure(
      'limit_exceeded',
      `A loop has at most ${LIMITS.rounds} rounds, and ${written.in} has ${list.length} items`,
    );
  return [...list];
}

async function loop(progress: Progress, call: StepCall<Each>) {
  const { run, written } = call;
  const { scope, options } = run;
  const list = listOf(call);
  const pass = run.rows.beginPass(written);
  const first = call.isFirst ? (options.round ?? 1) : 1;
  let done = 0;

  async function doItem(item: Value, number: number): Promise<boolean> {
    const deciding = progress.renewed(run.stepTimeoutMs);
    if (written.where && !(await decide(deciding, run, written.where))) return false;
    const key = written.key === undefined ? undefined : textOf(scope.evaluate(written.key));
    const earlier = pass.wasDone(item, key);
    if (earlier === 'surely') progress.log(`${describeItem(item)} was done in an earlier round`);
    else if (earlier)
      run.warn(
        `${describeItem(item)} was left out as a row that was done before. If it is another, give the loop a key`,
      );
    if (earlier) return false;
    done++;
    if (!options.dryRun) return pass.doRow(item, key, () => performRound(call, written.steps, number));
    progress.log(`It would do round ${number}: ${describeItem(item)}`);
    return false;
  }

  for (const [i, item] of list.entries()) {
    if (i + 1 >= first && (await scope.with(written.as, item, () => doItem(item, i + 1)))) break;
  }
  progress.log(`${done} of ${list.length} ${options.dryRun ? 'would be done' : 'were done'}`);
  return { proof: 'none' } as const;
}

export const eachAction: Action<Each> = {
  kind: 'flow',
  worksWhileLocked: ({ where }) => !where || isOffScreen(where),
  describe: (step) => `For each ${step.as} in ${step.in}${step.where ? ` where ${describeCheck(step.where)}` : ''}`,
  perform: loop,
};
