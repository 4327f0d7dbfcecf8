import { yesIf } from '../../observation.ts';
import type { EffectRule } from './effect.ts';

export const closedEffect: EffectRule<boolean> = {
  followsAnyText: true,
  condition: (_, { window, windowChanges }) => ({
    what: 'the window closed',
    proof: 'window',
    met: () => yesIf(windowChanges.isGone(window)),
  }),
};
