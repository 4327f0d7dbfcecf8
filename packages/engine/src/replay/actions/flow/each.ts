import { LIMITS, paramsIn, type StepOf, targetsOf, type Value, walkSteps } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import { textOf } from '../../../text/liquid.ts';
import { excerpt, quote } from '../../../text/quote.ts';
import { decide } from '../../checks/decide.ts';
import { describeCheck } from '../../checks/describe.ts';
import { isOffScreen } from '../../checks/table.ts';
import { lookAgainAtPage } from '../../tables/read.ts';
import type { LoopItem, Pass } from '../../tables/rows.ts';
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

/** The placeholders that are the loop's variable or a cell of it, and that pick a target. */
function findersOf({ steps, as }: Each): string[] {
  const words = walkSteps(steps).flatMap(({ step }) =>
    targetsOf(step).flatMap(({ near, name }) => [near, name].flat()),
  );
  const isCell = (placeholder: string) => placeholder.trim().split(/[.[]/)[0] === as && !placeholder.includes('|');
  return [...new Set(words.flatMap((it) => paramsIn(it ?? '')).filter(isCell))];
}

function identify({ run: { scope }, written }: StepCall<Each>, value: Value, finders: string[]): LoopItem {
  const key = written.key === undefined ? undefined : textOf(scope.evaluate(written.key));
  if (key?.trim() === '') throw new Failure('invalid_value', `The loop's key is empty for ${describeItem(value)}`);
  return { value, key, foundBy: finders.map((it) => scope.describe(`{{${it}}}`)) };
}

function isLeftOut(progress: Progress, { run }: StepCall<Each>, pass: Pass, item: LoopItem): boolean {
  const earlier = pass.wasDone(item);
  if (!earlier) return false;
  const row = describeItem(item.value);
  if (earlier === 'perhaps')
    throw new Failure(
      'target_ambiguous',
      `It cannot be told whether ${row} was done: a row of an earlier page was found by the same words. Give the loop a key`,
    );
  if (earlier === 'surely') progress.log(`${row} was done in an earlier round`);
  else if (earlier === 'just now') run.warn(`${row} was left out, because an earlier row of its list has the same key`);
  else run.warn(`${row} was left out as a row that was done before. If it is another, give the loop a key`);
  return true;
}

async function loop(progress: Progress, call: StepCall<Each>) {
  const { run, written } = call;
  const { scope, options } = run;
  const list = listOf(call);
  const pass = run.rows.beginPass(written);
  const first = call.isFirst ? (options.round ?? 1) : 1;
  if (first > list.length + 1)
    throw new Failure('invalid_value', `There is no round ${first}, since ${written.in} has ${list.length} items`);
  const [finders, { inputAt }] = [findersOf(written), run];
  let done = 0;

  async function doItem(value: Value, number: number): Promise<boolean> {
    const deciding = progress.renewed(run.stepTimeoutMs);
    if (written.where && !(await decide(deciding, run, written.where))) return false;
    const item = identify(call, value, finders);
    if (isLeftOut(progress, call, pass, item)) return false;
    done++;
    if (!options.dryRun) return pass.doRow(item, () => performRound(call, written.steps, number));
    progress.log(`It would do round ${number}: ${describeItem(value)}`);
    return false;
  }

  let wasLeft = false;
  for (const [i, item] of list.entries()) {
    wasLeft = i + 1 >= first && (await scope.with(written.as, item, () => doItem(item, i + 1)));
    if (wasLeft) break;
  }
  if (!wasLeft && run.inputAt > inputAt) await lookAgainAtPage(progress.renewed(run.stepTimeoutMs), run, list);
  progress.log(`${done} of ${list.length} ${options.dryRun ? 'would be done' : 'were done'}`);
  return { proof: 'none' } as const;
}

export const eachAction: Action<Each> = {
  kind: 'flow',
  worksWhileLocked: ({ where }) => !where || isOffScreen(where),
  describe: (step) => `For each ${step.as} in ${step.in}${step.where ? ` where ${describeCheck(step.where)}` : ''}`,
  perform: loop,
};
