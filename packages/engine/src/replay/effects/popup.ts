import { popupsOf } from '../../desktop/windows.ts';
import { yesIf } from '../../observation.ts';
import type { EffectRule } from './effect.ts';

export const popupEffect: EffectRule<'opened' | 'closed'> = {
  followsAnyText: true,
  condition(recorded, { window, windowChanges }) {
    if (recorded === 'opened')
      return {
        what: 'a menu opened',
        proof: 'window',
        met: () => yesIf(popupsOf(windowChanges.arrivals(), window).length > 0),
      };
    const menus = popupsOf(windowChanges.before, window);
    if (!menus.length) return undefined;
    return { what: 'the menu closed', proof: 'screen', met: () => yesIf(menus.some((it) => windowChanges.isGone(it))) };
  },
};
