import { yesIf } from '../../observation.ts';
import type { EffectRule } from './effect.ts';

export const promptEffect: EffectRule<boolean> = {
  condition: (_, { run, window, windowChanges }) => ({
    what: 'the command ended',
    proof: 'none',
    rank: 'extra',
    met: () => yesIf(windowChanges.isGone(window) || (run.desktop.apps.terminalSessions(window)[0]?.idle ?? true)),
  }),
};
