import type { StepOf } from '@reprise/schema';
import { shift } from '../../geometry.ts';
import { describeTarget } from '../../target/describe.ts';
import { roleOf } from '../../target/target.ts';
import type { FoundTarget } from '../find-target.ts';
import { findStepTarget } from '../find-target.ts';
import { inputAction } from '../input-loop.ts';

export const hoverAction = inputAction<StepOf<'hover'>, FoundTarget>({
  describe: ({ target }) => `Point at ${describeTarget(target)}`,

  find: findStepTarget,

  async prepare(_, { step }, { found }) {
    const opensSubmenu = roleOf(step.target) === 'menu' && found.inPopup;
    return {
      expectation: { effect: step.effect ?? (opensSubmenu ? { popup: 'opened' } : undefined) },
      async send(input) {
        // Toolkits open a submenu for a pointer that moves over its header, not for one that merely appears there.
        await input.move(shift(found.point, { x: -1, y: 0 }));
        await input.move(found.point);
      },
    };
  },
});
