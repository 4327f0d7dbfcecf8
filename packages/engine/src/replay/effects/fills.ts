import type { Effect } from '@reprise/schema';
import { shownValueOf } from '../../desktop/tree/value.ts';
import { type Answer, isAbsent, yesIf } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { describeTarget } from '../../target/describe.ts';
import { matchTarget } from '../../target/match.ts';
import { holdsTyped } from '../../text/compare.ts';
import { excerpt } from '../../text/quote.ts';
import type { EffectRule } from './effect.ts';

export const fillsEffect: EffectRule<NonNullable<Effect['fills']>> = {
  condition({ field, value }, { run, window, found, effect }) {
    if (!run.options.verify) return undefined;
    let shown: string | undefined;
    const showsValue = async (progress: Progress): Promise<Answer> => {
      const tree = await run.desktop.accessibility.look(progress, run.windows.get(window.id) ?? window);
      // The pick itself changes what the twins of an `order` read, so only their count and place are asked for.
      const { order = { index: 0, count: 1 }, ...anyTwin } = field;
      const { fitting = [] } = tree ? await matchTarget([tree.frame], anyTwin) : {};
      const element = fitting.length === order.count && fitting[order.index];
      if (!element) return 'unknown';
      shown = await shownValueOf(element);
      return yesIf(shown !== undefined && holdsTyped(shown, value));
    };
    // A field shows a suggestion that was typed whole before it is picked. Only the end of its list then proves the pick.
    const option = effect?.gone ? found?.control : undefined;
    let showedBefore = false;
    return {
      get what() {
        if (showedBefore && shown !== undefined && holdsTyped(shown, value)) return `${excerpt(value)} was picked`;
        return `${describeTarget(field)} came to show ${excerpt(value)}${shown === undefined ? '' : `: it shows ${excerpt(shown)}`}`;
      },
      proof: 'state',
      async prepare(progress) {
        showedBefore = option !== undefined && (await showsValue(progress)) === 'yes';
      },
      async met(progress) {
        const answer = await showsValue(progress);
        return answer === 'yes' && showedBefore && option ? isAbsent(await option.state(progress)) : answer;
      },
    };
  },
};
