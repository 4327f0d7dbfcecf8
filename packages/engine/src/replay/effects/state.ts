import type { ElementState } from '@reprise/schema';
import { answerOf, isAbsent } from '../../observation.ts';
import { describeState, hasState } from '../../target/target.ts';
import type { EffectRule } from './effect.ts';

export const stateEffect: EffectRule<ElementState> = {
  condition(wanted, { run, window, found, effect }) {
    const control = found?.control;
    // Once a menu has closed, its items may be gone and cannot be asked.
    if (!control || !run.options.verify || effect?.popup === 'closed') return undefined;
    return {
      what: `it became ${describeState(wanted)}`,
      proof: 'state',
      async met(progress) {
        const own = await control.state(progress);
        const isRedrawn = wanted.selected && isAbsent(own) === 'yes';
        const tree = isRedrawn && (await run.desktop.accessibility.look(progress, window));
        return answerOf((tree && (await control.stateOfSuccessor?.(tree))) || own, (state) => hasState(state, wanted));
      },
    };
  },
};
