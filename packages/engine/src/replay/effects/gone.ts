import { isBrowser } from '../../desktop/apps/profiles.ts';
import { isAbsent } from '../../observation.ts';
import type { EffectRule } from './effect.ts';

export const goneEffect: EffectRule<boolean> = {
  condition(_, { run, window, found, effect }) {
    const control = found?.control;
    // A page replaces its elements all the time, so there one that went away counts only beside a change of pixels.
    const inPage = isBrowser(window);
    if (!control || !run.options.verify || (inPage && !effect?.screen)) return undefined;
    return {
      what: 'it went away',
      proof: 'state',
      rank: inPage ? 'pixels' : 'element',
      met: async (progress) => isAbsent(await control.state(progress)),
    };
  },
};
