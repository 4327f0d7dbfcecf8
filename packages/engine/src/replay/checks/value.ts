import type { Value } from '@reprise/schema';
import { textOf } from '../../text/liquid.ts';
import { excerpt, quote } from '../../text/quote.ts';
import type { CheckResult, CheckSubject } from './check.ts';
import { hasTextTests, testValue } from './tests.ts';

/** Parameters and cells are texts, so `false` counts as a word too. */
function truthOf(value: Value): Pick<CheckResult, 'answer' | 'saw'> {
  const text = textOf(value).trim();
  const saw = `it is ${excerpt(text)}`;
  if (/^(0|no|off)$/i.test(text))
    return { answer: 'unknown', saw: `${saw}, which is not empty but may mean no. Add a test, such as equals` };
  return { answer: /^(|false|\[\]|\{\})$/i.test(text) ? 'no' : 'yes', saw };
}

export const valueSubject: CheckSubject<string> = {
  offScreen: true,
  describe: quote,
  begin: (_, call) => async () => {
    const value = call.run.scope.evaluate(call.written.value ?? '');
    const result = hasTextTests(call.check) ? testValue(call, value, 'it is') : truthOf(value);
    return { ...result, proof: 'none', final: true };
  },
};
