import type { Effect } from '@reprise/schema';
import { shownValueOf } from '../../desktop/tree/value.ts';
import { yesIf } from '../../observation.ts';
import { describeTarget } from '../../target/describe.ts';
import { matchTarget } from '../../target/match.ts';
import { holdsTyped } from '../../text/compare.ts';
import { excerpt } from '../../text/quote.ts';
import type { EffectRule } from './effect.ts';

export const fillsEffect: EffectRule<NonNullable<Effect['fills']>> = {
  condition({ field, value }, { run, window }) {
    if (!run.options.verify) return undefined;
    let shown: string | undefined;
    return {
      get what() {
        return `${describeTarget(field)} came to show ${excerpt(value)}${shown === undefined ? '' : `: it shows ${excerpt(shown)}`}`;
      },
      proof: 'state',
      async met(progress) {
        const tree = await run.desktop.accessibility.look(progress, run.windows.get(window.id) ?? window);
        const [element, twin] = tree ? (await matchTarget([tree.frame], field)).fitting : [];
        if (!element || twin) return 'unknown';
        shown = await shownValueOf(element);
        return yesIf(shown !== undefined && holdsTyped(shown, value));
      },
    };
  },
};
