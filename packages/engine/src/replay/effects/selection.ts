import { isDeepStrictEqual } from 'node:util';
import { selectedRowsAt } from '../../desktop/tree/chosen.ts';
import { focusIn } from '../../desktop/tree/focus.ts';
import { yesIf } from '../../observation.ts';
import { tidy } from '../../text/compare.ts';
import { quote } from '../../text/quote.ts';
import type { EffectRule } from './effect.ts';

/** A range takes in whatever lies between its ends, so all of it is compared. */
export const selectionEffect: EffectRule<string[]> = {
  condition: (rows, { run, window }) => ({
    what: `exactly ${rows.slice(0, 5).map(quote).join(', ')}${rows.length > 5 ? ` and ${rows.length - 5} more` : ''} came to be selected`,
    proof: 'state',
    async met(progress) {
      const tree = await run.desktop.accessibility.look(progress, window);
      const focus = tree && (await focusIn(tree));
      const selected = focus && (await selectedRowsAt(focus));
      return selected ? yesIf(isDeepStrictEqual(selected.toSorted(), rows.map(tidy).sort())) : 'unknown';
    },
  }),
};
