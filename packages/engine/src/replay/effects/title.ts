import { yesIf } from '../../observation.ts';
import type { EffectRule } from './effect.ts';

export const titleEffect: EffectRule<boolean> = {
  condition: (_, { window, windowChanges }) => ({
    what: "the window's title changed",
    proof: 'window',
    met: () => yesIf(windowChanges.titleChanged(window)),
  }),
};
