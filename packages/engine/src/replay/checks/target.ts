import type { Target } from '@reprise/schema';
import type { Located } from '../../locate/chain.ts';
import { valueIfPresent, yesIf } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { describeTarget } from '../../target/describe.ts';
import { hasState } from '../../target/target.ts';
import { excerpt } from '../../text/quote.ts';
import { readFound } from '../read-text.ts';
import { readyWindow } from '../ready-window.ts';
import { TargetSearch } from '../target-search.ts';
import type { CheckCall, CheckResult, CheckSubject } from './check.ts';
import { hasTextTests, passesTextTests } from './check.ts';

async function testFound(
  progress: Progress,
  { run, check }: CheckCall,
  found: Located,
): Promise<Pick<CheckResult, 'answer' | 'saw'>> {
  if (check.state) {
    const state = valueIfPresent(await found.control?.state(progress));
    if (!state) return { answer: 'unknown', saw: 'its state is unknown' };
    if (!hasState(state, check.state)) return { answer: 'no', saw: `its state is ${JSON.stringify(state)}` };
  }
  if (!hasTextTests(check)) return { answer: 'yes', saw: 'it is there' };
  const text = valueIfPresent(await readFound(progress, run, found));
  if (text === undefined) return { answer: 'unknown', saw: 'it cannot be read' };
  return {
    answer: yesIf(passesTextTests(check, text) || passesTextTests(check, text.trim())),
    saw: `it holds ${excerpt(text)}`,
  };
}

export const targetSubject: CheckSubject<Target> = {
  describe: describeTarget,
  begin(target, call) {
    const { run, check, written } = call;
    const search = new TargetSearch(run, { target, written: written.target, reading: true });
    return async (progress) => {
      const found = await search.look(progress, await readyWindow(progress, run, check.window));
      if (found.kind !== 'found')
        return { answer: found.kind === 'absent' ? 'no' : 'unknown', saw: found.note, proof: 'state' };
      return { ...(await testFound(progress, call, found)), proof: found.control ? 'state' : 'screen', found };
    };
  },
};
