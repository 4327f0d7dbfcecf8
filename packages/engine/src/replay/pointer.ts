// The steps that use the pointer.
import type { Effect, StepOf, Target, WindowRef } from '@reprise/schema';
import { FIELDS, spellRole, TOGGLES } from '../desktop/atspi/roles.ts';
import { Failure } from '../failure.ts';
import { pointIn, shift } from '../geometry.ts';
import type { Progress } from '../progress.ts';
import { type Expectation, holds, Outcome } from './effects.ts';
import { type Aim, findTarget } from './find.ts';
import { leaveIfSet } from './set-already.ts';
import type { Done, Stage } from './stage.ts';
import { popupsOf, readyWindow } from './windows.ts';

const MOST_TRIES = 3;
const RETRY_AFTER_MS = 1500;
const SUBMENU_DELAY_MS = 600;
const SCROLL_QUIET_MS = 60;
const SCROLL_SETTLE_MS = 1500;

/** Tells which of a step's targets a parameter changed. */
export interface Retargeted {
  target: boolean;
  to: boolean;
}

const roleOf = ({ role }: Target): string => spellRole(role ?? '');
const takesText = (target: Target): boolean => FIELDS.has(roleOf(target)) || roleOf(target) === 'terminal';

/** What a click that was never recorded should do, going by its target. */
async function guessClick(
  progress: Progress,
  step: StepOf<'click'>,
  { found }: Aim,
): Promise<Pick<Expectation, 'effect' | 'guess'>> {
  const plain = (step.button ?? 'left') === 'left';
  if (plain && takesText(step.target)) return { effect: { state: { focused: true } } };
  const state = plain && TOGGLES.has(roleOf(step.target)) ? await found.control?.state(progress) : undefined;
  if (state)
    return { effect: { state: { checked: roleOf(step.target) === 'radio button' || !state.checked }, screen: true } };
  if (/(\.\.\.|…)\s*$/.test(step.target.name ?? '')) return { guess: 'dialog' };
  return { guess: ['push button', 'link'].includes(roleOf(step.target)) ? 'elsewhere' : 'something' };
}

export async function click(
  progress: Progress,
  stage: Stage,
  step: StepOf<'click'>,
  retargeted: boolean,
): Promise<Done> {
  const { target, button = 'left', count = 1, modifiers } = step;
  const opensMenu = step.effect?.popup === 'opened' && (roleOf(target) === 'menu' || button === 'right');
  const harmless =
    count === 1 &&
    !modifiers?.length &&
    (opensMenu || (takesText(target) && button === 'left' && roleOf(target) !== 'spin button'));

  for (let attempt = 1; ; attempt++) {
    const aim = await findTarget(progress, stage, { target, window: step.window, retargeted, handsOff: true });
    const { window, found } = aim;
    if (stage.options.dryRun) return { proof: 'none', found };
    const input = await stage.input();
    if (found.ordinal !== undefined) return chooseByKeys(progress, stage, step, aim);
    // A selection that is there already looks the same afterwards.
    const selects = count > 1 && step.effect !== undefined && !Object.keys(step.effect).length;
    const expected = selects ? {} : step.effect ? { effect: step.effect } : await guessClick(progress, step, aim);
    if (await leaveIfSet(progress, stage, aim, expected.effect)) return { proof: 'state', found };
    // While a menu is open, another opens under the pointer, and a click could close it again.
    if (roleOf(target) === 'menu' && popupsOf(stage.windows.all(), window).length) {
      const opening = await Outcome.expect(progress, stage, { ...aim, effect: { popup: 'opened' } });
      await input.move(found.point);
      if (await opening.seen(progress.within(SUBMENU_DELAY_MS))) return { proof: 'window', found };
    }
    await input.move(found.point);
    const outcome = await Outcome.expect(progress, stage, {
      ...aim,
      ...expected,
      toggles: TOGGLES.has(roleOf(target)),
    });
    if (!(await stillAimed(stage, aim))) continue;
    progress.check();
    stage.beforeInput();
    await input.click(progress, found.point, { button, count, modifiers });
    if (!harmless || attempt >= MOST_TRIES)
      return { proof: await outcome.confirm(progress), found, origin: window.box };

    const proof =
      (await outcome.seen(progress.within(RETRY_AFTER_MS))) ??
      ((await stage.windows.ping(progress, window.id)) && (await outcome.seen(progress.within(100))));
    if (proof) return { proof, found, origin: window.box };
    if (progress.expired) throw await outcome.failure(progress);
    progress.log('No effect yet; this is harmless to repeat');
  }
}

async function chooseByKeys(progress: Progress, stage: Stage, step: StepOf<'click'>, aim: Aim): Promise<Done> {
  const { window, found } = aim;
  const chosen = async (within: Progress) => holds({ selected: true }, await found.control?.state(within));
  const own = { what: 'it was chosen', proof: 'state', met: chosen } as const;
  // A choice that leads to another page has shown its effect there.
  const outcome = await Outcome.expect(progress, stage, {
    ...aim,
    effect: step.effect ?? { popup: 'closed' },
    own: step.effect?.title ? undefined : own,
  });
  const input = await stage.input();
  stage.beforeInput();
  for (const [keys, count] of [
    ['Home', 1],
    ['Down', found.ordinal],
    ['Return', 1],
  ] as const) {
    if (count) await input.press(progress, keys, { window: window.id, count });
  }
  return { proof: await outcome.confirm(progress), found };
}

/** The last look before a press: no other window has come between. */
async function stillAimed({ windows }: Stage, { window, found }: Aim): Promise<boolean> {
  await windows.sync();
  const top = windows.at(found.point);
  return top?.id === window.id || popupsOf(windows.all(), window).some(({ id }) => id === top?.id);
}

export async function hover(
  progress: Progress,
  stage: Stage,
  step: StepOf<'hover'>,
  retargeted: boolean,
): Promise<Done> {
  const aim = await findTarget(progress, stage, {
    target: step.target,
    window: step.window,
    retargeted,
    handsOff: true,
  });
  const { found } = aim;
  if (stage.options.dryRun) return { proof: 'none', found };
  const effect: Effect | undefined =
    step.effect ?? (roleOf(step.target) === 'menu' && found.inPopup ? { popup: 'opened' } : undefined);
  const outcome = await Outcome.expect(progress, stage, { ...aim, effect });
  const input = await stage.input();
  stage.beforeInput();
  // Toolkits open a submenu for a pointer that moves over its header, not for one that merely appears there.
  await input.move(shift(found.point, { x: -1, y: 0 }));
  await input.move(found.point);
  return { proof: await outcome.confirm(progress), found };
}

export async function drag(
  progress: Progress,
  stage: Stage,
  step: StepOf<'drag'>,
  retargeted: Retargeted,
): Promise<Done> {
  const seek = (target: Target, changed: boolean, window?: WindowRef) =>
    findTarget(progress, stage, { target, window, retargeted: changed, handsOff: true });
  const seekEnd = () => seek(step.to, retargeted.to, step.toWindow ?? step.window);
  let end = await seekEnd();
  const start = await seek(step.target, retargeted.target, step.window);
  if (stage.options.dryRun) return { proof: 'none', found: start.found };
  // Bringing the start into view may have moved the end, or covered it.
  if (!step.toWindow)
    end = await findTarget(progress, stage, {
      target: step.to,
      window: step.window,
      retargeted: retargeted.to,
      inPlace: true,
      handsOff: true,
    });
  if (!(await stillAimed(stage, end)))
    throw new Failure('target_not_ready', 'The place to drop it is covered while the thing to drag is in front');

  const input = await stage.input();
  await input.move(start.found.point);
  const outcome = await Outcome.expect(progress, stage, {
    window: start.window,
    effect: step.effect,
    guess: 'something',
  });
  progress.check();
  stage.beforeInput();
  await input.drag(progress, start.found.point, end.found.point, step);
  return { proof: await outcome.confirm(progress), found: start.found };
}

/** A scroll that moves nothing is no failure: the view may be at its end already. */
export async function scroll(
  progress: Progress,
  stage: Stage,
  step: StepOf<'scroll'>,
  retargeted: boolean,
): Promise<Done> {
  const { target, direction, amount = 3, modifiers } = step;
  const known = target?.role ?? target?.name ?? target?.label;
  const aim =
    target && known
      ? await findTarget(progress, stage, { target, window: step.window, retargeted, wheel: true })
      : undefined;
  const window = aim?.window ?? (await readyWindow(progress, stage, step.window));
  if (stage.options.dryRun) return { proof: 'none', found: aim?.found };

  const { width = window.box.width, height = window.box.height } = step.window ?? {};
  const recorded = target?.box && pointIn(target.box, target.point);
  const point = aim?.found.point ?? pointIn(window.box, recorded && { x: recorded.x / width, y: recorded.y / height });
  const input = await stage.input();
  await input.move(point);
  const outcome = await Outcome.expect(progress, stage, { window });
  stage.beforeInput();
  await input.scroll(point, direction, amount, modifiers);
  const proof = await outcome.confirm(progress);
  await stage.watch.quiet(progress.within(SCROLL_SETTLE_MS), window.box, SCROLL_QUIET_MS);
  return { proof, found: aim?.found };
}
