import type { Value } from '@reprise/schema';
import { yesIf } from '../../observation.ts';
import { textOf } from '../../text/liquid.ts';
import { excerpt, quote } from '../../text/quote.ts';
import type { CheckSubject } from './check.ts';
import { hasTextTests, testValue } from './tests.ts';

const isEmpty = (value: Value): boolean =>
  Array.isArray(value) ? !value.length : value === false || !textOf(value).trim();

export const valueSubject: CheckSubject<string> = {
  offScreen: true,
  describe: quote,
  begin: (_, call) => async () => {
    const value = call.run.scope.evaluate(call.written.value ?? '');
    const result = hasTextTests(call.check)
      ? testValue(call, value, 'it is')
      : { answer: yesIf(!isEmpty(value)), saw: `it is ${excerpt(textOf(value))}` };
    return { ...result, proof: 'none', final: true };
  },
};
