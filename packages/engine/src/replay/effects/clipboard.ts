import { yesIf } from '../../observation.ts';
import type { EffectRule } from './effect.ts';

export const clipboardEffect: EffectRule<boolean> = {
  condition(_, { run }) {
    const { display } = run.desktop;
    const before = display.copies();
    return { what: 'something was copied', proof: 'state', met: () => yesIf(display.copies() > before) };
  },
};
