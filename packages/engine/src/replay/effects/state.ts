import type { ElementState } from '@reprise/schema';
import { answerOf } from '../../observation.ts';
import { describeState, hasState } from '../../target/target.ts';
import type { EffectRule } from './effect.ts';

export const stateEffect: EffectRule<ElementState> = {
  condition(wanted, { run, found, effect }) {
    const control = found?.control;
    // Once a menu has closed, its items may be gone and cannot be asked.
    if (!control || !run.options.verify || effect?.popup === 'closed') return undefined;
    return {
      what: `it became ${describeState(wanted)}`,
      proof: 'state',
      met: async (progress) => answerOf(await control.state(progress), (state) => hasState(state, wanted)),
    };
  },
};
