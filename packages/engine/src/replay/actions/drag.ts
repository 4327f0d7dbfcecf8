import type { StepOf } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { describeTarget } from '../../target/describe.ts';
import type { FoundTarget } from '../find-target.ts';
import { findStepTarget, findTarget } from '../find-target.ts';
import { inputAction, isUncovered } from '../input-loop.ts';

export const dragAction = inputAction<StepOf<'drag'>, FoundTarget & { end: FoundTarget }>({
  describe: ({ target, to }) => `Drag ${describeTarget(target)} to ${describeTarget(to)}`,

  async find(progress, call) {
    const { run, step, written } = call;
    const query = { target: step.to, window: step.toWindow ?? step.window, written: written.to };
    const end = await findTarget(progress, run, query);
    const start = await findStepTarget(progress, call);
    if (step.toWindow || run.options.dryRun) return { ...start, end };
    // Bringing the start into view may have moved the end.
    return { ...start, end: await findTarget(progress, run, { ...query, inPlace: true }) };
  },

  async prepare(progress, { run, step }, { found, end }) {
    if (!(await isUncovered(run, end)))
      throw new Failure('target_not_ready', 'The place to drop it is covered while the thing to drag is in front');
    return {
      // The dragged thing's own pixels count as a change, so the check is not told of the target.
      expectation: { found: undefined, effect: step.effect, guess: 'something' },
      presses: true,
      send: (input) => input.drag(progress, found.point, end.found.point, step),
    };
  },
});
