import { type Check, walkChecks } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import type { Progress } from '../../progress.ts';
import type { RunContext } from '../run-context.ts';
import { awaitSettled } from '../settled.ts';
import { beginCheck } from './begin.ts';
import type { CheckResult } from './check.ts';
import { describeCheck } from './describe.ts';
import { isOffScreen } from './table.ts';

/** Whether a `when` or a `where` holds. It throws where that cannot be told. */
export async function decide(progress: Progress, run: RunContext, check: Check): Promise<boolean> {
  const look = beginCheck(run, check, true);
  let last: CheckResult | undefined;
  const lookWhenSettled = async () => {
    if (last && progress.expired) return false;
    const window = await awaitSettled(progress, run);
    const began = run.clock.now();
    last = await look(progress);
    // What began to change during the look may have been seen half done.
    const isStale = window?.isStill && run.watch.stillFor(window.box) < run.clock.now() - began;
    if (isStale) last = { ...last, answer: 'unknown', saw: 'the window goes on changing', final: false };
    return last.answer !== 'unknown' || last.final;
  };
  // An app that is still at work on the last input has not yet written its file, nor told its server.
  const dependsOnInput = run.inputAt > run.settledAt && walkChecks(check).some((it) => it.file || it.http || it.sql);
  if (isOffScreen(check)) {
    if (dependsOnInput) await awaitSettled(progress, run);
    last = await look(progress);
  } else await run.watch.until(progress, lookWhenSettled, () => `until it can be told. So far, ${last?.saw}`);
  if (last && last.answer !== 'unknown') return last.answer === 'yes';
  const question = run.scope.describe(describeCheck(check));
  throw new Failure('expectation_failed', `It cannot be told whether ${question}, since ${last?.saw}`);
}
