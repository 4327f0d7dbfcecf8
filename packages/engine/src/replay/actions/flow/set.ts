import type { StepOf } from '@reprise/schema';
import { textOf } from '../../../text/liquid.ts';
import { quote } from '../../../text/quote.ts';
import type { Action } from '../action.ts';

export const setAction: Action<StepOf<'set'>> = {
  kind: 'flow',
  describe: ({ as, value, append }) => {
    const written = append === undefined ? (value ?? null) : append;
    const shown =
      typeof written === 'object' && written
        ? Array.isArray(written)
          ? 'a list'
          : 'an entry'
        : quote(textOf(written));
    return append === undefined ? `Set ${as} to ${shown}` : `Add ${shown} to ${as}`;
  },
  async perform(_, { run: { scope }, written: { as, value = null, append } }) {
    if (append === undefined) scope.set(as, scope.evaluate(value));
    else scope.append(as, scope.evaluate(append));
    return { proof: 'none' };
  },
};
