import type { Box } from '@reprise/schema';
import { yesIf } from '../../observation.ts';
import type { EffectRule } from './effect.ts';

export const screenEffect: EffectRule<boolean> = {
  followsAnyText: true,
  condition(_, { toggles, effect, screenChange }) {
    if (toggles && effect?.area) return undefined;
    return {
      what: 'the window changed',
      proof: 'screen',
      rank: 'pixels',
      prepare: screenChange,
      met: async (progress) => yesIf(await (await screenChange(progress)).happened(progress)),
    };
  },
};

/** A tick box may change nothing but its own pixels, which `screen` leaves out. */
export const areaEffect: EffectRule<Box> = {
  followsAnyText: true,
  condition(_, { toggles, screenChange }) {
    if (!toggles) return undefined;
    return {
      what: 'the box changed',
      proof: 'screen',
      rank: 'pixels',
      prepare: screenChange,
      met: async (progress) => yesIf(await (await screenChange(progress)).anything()),
    };
  },
};
