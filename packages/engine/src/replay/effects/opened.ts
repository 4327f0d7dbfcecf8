import type { WindowRef } from '@reprise/schema';
import { yesIf } from '../../observation.ts';
import { windowFits } from '../../target/window.ts';
import type { EffectRule } from './effect.ts';

export const openedEffect: EffectRule<WindowRef> = {
  followsAnyText: true,
  condition: (opened, { run, windowChanges }) => ({
    what: `the window "${opened.title ?? opened.class}" opened`,
    proof: 'window',
    met() {
      // The title of a new main window is often provisional, so only a dialog's is compared.
      const wanted = opened.dialog ? opened : { ...opened, title: undefined };
      const arrival = windowChanges.arrivals().find((it) => windowFits(wanted, it));
      if (arrival && opened.key !== undefined) run.keyed.set(opened.key, arrival.id);
      return yesIf(arrival !== undefined);
    },
  }),
};
