import { isBrowser } from '../../desktop/apps/profiles.ts';
import { pageIn } from '../../desktop/tree/content.ts';
import { isAbsent } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import type { EffectRule } from './effect.ts';

export const goneEffect: EffectRule<boolean> = {
  condition(_, { run, window, found, effect }) {
    const control = found?.control;
    // A page replaces its elements all the time, so there one that went away counts only beside a change of pixels.
    const inPage = isBrowser(window);
    if (!control || !run.options.verify || (inPage && !effect?.screen)) return undefined;
    // A browser may keep the page that it has left alive, for its Back button.
    const pageId = async (progress: Progress) => {
      const tree = inPage ? await run.desktop.accessibility.look(progress, window) : undefined;
      return (tree && (await pageIn(tree)))?.id;
    };
    let before: string | undefined;
    return {
      what: 'it went away',
      proof: 'state',
      rank: inPage ? 'pixels' : 'element',
      prepare: async (progress) => (before = await pageId(progress)),
      async met(progress) {
        const gone = isAbsent(await control.state(progress));
        return gone !== 'yes' && before && ((await pageId(progress)) ?? before) !== before ? 'yes' : gone;
      },
    };
  },
};
