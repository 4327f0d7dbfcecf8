import type { Target } from '@reprise/schema';
import type { Located } from '../../locate/chain.ts';
import { valueIfPresent } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { describeTarget } from '../../target/describe.ts';
import { hasState } from '../../target/target.ts';
import { readFound } from '../read-text.ts';
import { readyWindow } from '../ready-window.ts';
import { TargetSearch } from '../target-search.ts';
import type { CheckCall, CheckResult, CheckSubject } from './check.ts';
import { hasTextTests, testValue } from './tests.ts';

async function testFound(
  progress: Progress,
  call: CheckCall,
  found: Located,
): Promise<Pick<CheckResult, 'answer' | 'saw'>> {
  const { run, check } = call;
  if (check.state) {
    const state = valueIfPresent(await found.control?.state(progress));
    if (!state) return { answer: 'unknown', saw: 'its state is unknown' };
    if (!hasState(state, check.state)) return { answer: 'no', saw: `its state is ${JSON.stringify(state)}` };
  }
  if (!hasTextTests(check)) return { answer: 'yes', saw: 'it is there' };
  const text = valueIfPresent(await readFound(progress, run, found));
  if (text === undefined) return { answer: 'unknown', saw: 'it cannot be read' };
  const result = testValue(call, text, 'it holds');
  return result.answer === 'no' ? testValue(call, text.trim(), 'it holds') : result;
}

export const targetSubject: CheckSubject<Target> = {
  describe: describeTarget,
  begin(target, call) {
    const { run, check, written } = call;
    const search = new TargetSearch(run, { target, written: written.target, reading: true });
    return async (progress) => {
      const found = await search.look(progress, await readyWindow(progress, run, check.window));
      // To a decision, "is there an Approve button?" is answered by three of them as well as by one.
      if (found.kind === 'ambiguous' && call.deciding && !check.state && !hasTextTests(check))
        return { answer: 'yes', saw: found.note, proof: 'state' };
      if (found.kind !== 'found')
        return { answer: found.kind === 'absent' ? 'no' : 'unknown', saw: found.note, proof: 'state' };
      return { ...(await testFound(progress, call, found)), proof: found.control ? 'state' : 'screen', found };
    };
  },
};
