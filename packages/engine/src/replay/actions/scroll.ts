import type { StepOf } from '@reprise/schema';
import { CONTAINERS, SCROLLERS, TURNED_BY_THE_WHEEL } from '../../desktop/tree/roles.ts';
import { Failure } from '../../failure.ts';
import { pointIn } from '../../geometry.ts';
import { wheelPointNear } from '../../locate/atspi/wheel-point.ts';
import { describeTarget } from '../../target/describe.ts';
import { findTarget } from '../find-target.ts';
import type { Destination } from '../input-loop.ts';
import { inputAction } from '../input-loop.ts';
import { readyWindow } from '../ready-window.ts';
import { ScrollSearch } from '../scroll-search.ts';

const QUIET_MS = 60;
const SETTLE_MS = 1500;

/** A scroll that moves nothing is no failure: the view may be at its end already. */
export const scrollAction = inputAction<StepOf<'scroll'>, Destination>({
  describe: ({ direction, target }) => `Scroll ${direction}${target?.role ? ` in ${describeTarget(target)}` : ''}`,

  async find(progress, { run, step: { target, window }, written }) {
    if (!target || !(target.role ?? target.name ?? target.label))
      return { window: await readyWindow(progress, run, window) };
    return findTarget(progress, run, { target, window, written: written.target, wheel: true });
  },

  async prepare(progress, { run, step }, { window, found }) {
    const { target, direction, amount = 3, modifiers } = step;
    const { width = window.box.width, height = window.box.height } = step.window ?? {};
    const recorded = target?.box && pointIn(target.box, target.point);
    const scrollsPane = !modifiers?.length && !TURNED_BY_THE_WHEEL.has(target?.role ?? '');
    const aim = found?.point ?? pointIn(window.box, recorded && { x: recorded.x / width, y: recorded.y / height });
    // Any other target may itself be what the wheel is meant to turn.
    const meansPane = !target || SCROLLERS.has(target.role ?? '') || CONTAINERS.has(target.role ?? '');
    const tree = scrollsPane && meansPane && (await run.desktop.accessibility.look(progress, window));
    const point = tree
      ? await wheelPointNear(tree, aim, direction === 'left' || direction === 'right' ? 'x' : 'y')
      : aim;
    if (!point)
      throw new Failure(
        'target_not_ready',
        'Nothing was scrolled, because the wheel would have changed the value of a control. Make the window larger.',
      );
    await (await run.input()).move(point);
    run.scrollSearch = scrollsPane ? new ScrollSearch(run, window, point, direction) : undefined;
    return {
      expectation: { found: undefined },
      send: (input) => input.scroll(point, direction, amount, modifiers),
      settle: () => run.watch.quiet(progress.within(SETTLE_MS), window.box, QUIET_MS),
    };
  },
});
