import type { StepOf, Target } from '@reprise/schema';
import { FIELDS, TOGGLES } from '../../../desktop/tree/roles.ts';
import { popupsOf } from '../../../desktop/windows.ts';
import type { Located } from '../../../locate/chain.ts';
import { ABSENT, answerOf, valueIfPresent } from '../../../observation.ts';
import type { Progress } from '../../../progress.ts';
import { describeTarget } from '../../../target/describe.ts';
import { roleOf } from '../../../target/target.ts';
import { tidy } from '../../../text/compare.ts';
import { capital } from '../../../text/quote.ts';
import { leaveIfSet } from '../../already-set.ts';
import type { Condition, Expectation } from '../../effects/effect.ts';
import { EffectCheck } from '../../effects/effect-check.ts';
import type { FoundTarget } from '../../find-target.ts';
import { findStepTarget } from '../../find-target.ts';
import type { PreparedInput } from '../../input-loop.ts';
import { inputAction } from '../../input-loop.ts';
import type { RunContext } from '../../run-context.ts';
import type { StepCall } from '../action.ts';
import { letRowsBehindSettle } from '../rows-behind.ts';
import { confirmCaret } from './caret.ts';

type Click = StepOf<'click'>;

const SUBMENU_DELAY_MS = 600;
const EDITOR_QUIET_MS = 400;
const EDITOR_PATIENCE_MS = 2000;

const takesText = (target: Target): boolean => FIELDS.has(roleOf(target)) || roleOf(target) === 'terminal';

/** What a click that was never recorded should do, going by its target. */
async function guessEffect(
  progress: Progress,
  { target, button = 'left' }: Click,
  found: Located,
): Promise<Partial<Expectation>> {
  const role = roleOf(target);
  // After a row was typed, a sheet's cursor is often in the next one already, and a click there changes nothing.
  if (button === 'left' && (takesText(target) || target.cell?.newRow)) return { effect: { state: { focused: true } } };
  const state =
    button === 'left' && TOGGLES.has(role) ? valueIfPresent(await found.control?.state(progress)) : undefined;
  if (state) return { effect: { state: { checked: role === 'radio button' || !state.checked }, screen: true } };
  if (tidy(target.name ?? '').endsWith('...')) return { guess: 'dialog' };
  return { guess: ['push button', 'link'].includes(role) ? 'elsewhere' : 'something' };
}

const isPlain = ({ button = 'left', count = 1, modifiers }: Click): boolean =>
  button === 'left' && count === 1 && !modifiers?.length;

function isForKeys({ step, following: [next] }: StepCall<Click>): boolean {
  return isPlain(step) && (next?.action === 'type' || next?.action === 'key');
}

function isHarmless({ target, effect, button = 'left', count = 1, modifiers }: Click): boolean {
  const opensMenu = effect?.popup === 'opened' && (roleOf(target) === 'menu' || button === 'right');
  // A list that has opened meanwhile is left alone by the next try.
  const opensList = roleOf(target) === 'combo box' && button === 'left' && effect?.state?.expanded === true;
  const focuses = takesText(target) && button === 'left' && roleOf(target) !== 'spin button';
  return count === 1 && !modifiers?.length && (opensMenu || opensList || focuses);
}

/** An option whose place on the screen cannot be trusted is reached by counting from the top of its list. */
function chooseByKeys(progress: Progress, step: Click, { window, found }: FoundTarget): PreparedInput {
  const own: Condition = {
    what: 'it was chosen',
    proof: 'state',
    met: async (within) => answerOf((await found.control?.state(within)) ?? ABSENT, (state) => state.selected === true),
  };
  return {
    // A choice that leads to another page takes its option with it, so there the new title has to do.
    expectation: { effect: step.effect ?? { popup: 'closed' }, own: step.effect?.title ? undefined : own },
    async send(input) {
      await input.press(progress, window, 'Home');
      if (found.ordinal) await input.press(progress, window, 'Down', found.ordinal);
      await input.press(progress, window, 'Return');
    },
  };
}

/** While one menu is open, another opens as soon as the pointer is on it, and a click could close it again. */
async function opensByPointing(progress: Progress, run: RunContext, { window, found }: FoundTarget): Promise<boolean> {
  if (!popupsOf(run.windows.all(), window).length) return false;
  const opening = await EffectCheck.prepare(progress, run, { window, found, effect: { popup: 'opened' } });
  await (await run.input()).move(found.point);
  return (await opening.seen(progress.within(SUBMENU_DELAY_MS))) !== undefined;
}

export const clickAction = inputAction<Click, FoundTarget>({
  describe({ target, button = 'left', count = 1, modifiers = [] }) {
    const kinds = [...modifiers, ['', 'double', 'triple'][count - 1], button === 'left' ? '' : button, 'click'];
    return `${capital(kinds.filter(Boolean).join('-'))} ${describeTarget(target)}`;
  },

  find: (progress, call) => findStepTarget(progress, call, { forKeys: isForKeys(call), chooses: isPlain(call.step) }),

  async prepare(progress, call, destination) {
    const { run, step } = call;
    const [next] = call.following;
    const { target, effect, button = 'left', count = 1, modifiers } = step;
    const { window, found } = destination;
    if (found.ordinal !== undefined) return chooseByKeys(progress, step, destination);
    // A double click that selects what is selected already shows nothing, so no effect is asked of it.
    const selects = count > 1 && effect !== undefined && Object.keys(effect).every((kind) => kind === 'alarms');
    const expected = selects ? {} : effect ? { effect } : await guessEffect(progress, step, found);
    if (await leaveIfSet(progress, run, destination, { ...step, effect: expected.effect }, next)) return 'state';
    if (roleOf(target) === 'menu' && (await opensByPointing(progress, run, destination))) return 'window';
    return {
      expectation: { ...expected, toggles: TOGGLES.has(roleOf(target)) },
      presses: true,
      harmless: isHarmless(step),
      send: (input) => input.click(progress, found.point, { button, count, modifiers }),
      async settle() {
        await letRowsBehindSettle(progress, call, window);
        if (target.caret && count === 1) await confirmCaret(progress, run, window, target.caret);
        // A menu's command may open an editor a moment later. Where no tree shows that, only the pixels tell that it has come.
        if (effect?.popup === 'closed' && !effect.opened && next?.action === 'type' && !next.target?.ancestors) {
          await progress.sleep(EDITOR_QUIET_MS);
          await run.watch.quiet(progress.within(EDITOR_PATIENCE_MS), window.box, EDITOR_QUIET_MS);
        }
      },
    };
  },
});
