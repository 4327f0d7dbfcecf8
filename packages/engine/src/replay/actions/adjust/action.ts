// Brings a control to a value, from whatever value it has now.

import type { StepOf } from '@reprise/schema';
import type { Element } from '../../../desktop/ports/accessibility.ts';
import { focusIn } from '../../../desktop/tree/focus.ts';
import { shownValueOf } from '../../../desktop/tree/value.ts';
import { Failure } from '../../../failure.ts';
import { intersect, pointIn } from '../../../geometry.ts';
import { yesIf } from '../../../observation.ts';
import type { Progress } from '../../../progress.ts';
import { describeTarget } from '../../../target/describe.ts';
import { matchTarget } from '../../../target/match.ts';
import { capital, excerpt, quote } from '../../../text/quote.ts';
import { numberIn, showsValue } from '../../../text/values.ts';
import { type FoundTarget, findStepTarget } from '../../find-target.ts';
import { inputAction } from '../../input-loop.ts';
import type { StepCall } from '../action.ts';
import type { Adjustment } from './adjustment.ts';
import { moveSlider } from './slider.ts';

type Adjust = StepOf<'adjust'>;

const FOCUS_MS = 300;
const QUIET_MS = 80;
const SETTLE_MS = 1000;

async function adjustmentOf(
  progress: Progress,
  { run, step }: StepCall<Adjust>,
  { window, found }: FoundTarget,
): Promise<Adjustment> {
  const tree = await run.desktop.accessibility.look(progress, window);
  const [element, twin] = tree ? (await matchTarget([tree.frame], step.target)).fitting : [];
  const box = await element?.box();
  if (!tree || !element || twin || !box || !intersect(box, found.box))
    throw new Failure(
      'target_not_ready',
      `The value of ${describeTarget(step.target)} cannot be read, so it was left as it is`,
    );
  const now = () => tree.afresh(element, progress);
  return {
    run,
    window,
    now,
    shown: async () => (await shownValueOf(now())) ?? '',
    async hasFocus() {
      const focus = await focusIn(tree.again(progress));
      return focus !== undefined && [focus, await focus.parent()].some((it) => it?.id === element.id);
    },
  };
}

/** A click may change the value on the way, so the app is first asked to move the focus. */
async function takeFocus(
  progress: Progress,
  { run, now, hasFocus }: Adjustment,
  { found }: FoundTarget,
): Promise<void> {
  await now().focus();
  if (await run.watch.until(progress.within(FOCUS_MS), hasFocus)) return;
  // The arrows of a spin button are at its right end.
  await (await run.input()).click(progress, pointIn(found.box, { x: 0.2, y: 0.5 }));
  if (!(await run.watch.until(progress, hasFocus)))
    throw new Failure('wrong_field', 'It would not take the focus, so no key was pressed');
}

/** An app checks a value when its field is left, and may put another in its place then. */
async function typeValue(
  progress: Progress,
  { run, window }: Adjustment,
  { found }: FoundTarget,
  value: string,
): Promise<void> {
  const input = await run.input();
  await input.press(progress, window, 'ctrl+a');
  await input.type(progress, window, value);
  await input.press(progress, window, 'Tab');
  await run.windows.ping(progress, window.id);
  await run.watch.quiet(progress.within(SETTLE_MS), found.box, QUIET_MS);
}

/** Why the control cannot have the value. An app would put the nearest one in its place, and may apply that at once. */
async function faultOf(control: Element, value: string, shown: string): Promise<string | undefined> {
  const [role, range, own] = await Promise.all([control.role(), control.range(), control.value()]);
  const number = numberIn(value);
  if (!value.trim() || /\p{Cc}/u.test(value) || (role === 'slider' && number === undefined))
    return `${excerpt(value)} is no value for it`;
  // The range is in the units of the control's own number, which need not be those that it shows.
  const isComparable = range && number !== undefined && (role === 'slider' || own === numberIn(shown));
  return isComparable && (number < range.least || number > range.most)
    ? `it goes from ${range.least} to ${range.most}`
    : undefined;
}

export const adjustAction = inputAction<Adjust, FoundTarget>({
  describe: ({ target, value }) => `Set ${describeTarget(target)} to ${quote(value)}`,

  find: findStepTarget,

  async prepare(progress, call, destination) {
    const { value, target } = call.step;
    const adjustment = await adjustmentOf(progress, call, destination);
    const slides = (await adjustment.now().role()) === 'slider';
    let shown = await adjustment.shown();
    const fault = await faultOf(adjustment.now(), value, shown);
    if (fault)
      throw new Failure('invalid_param', `${capital(describeTarget(target))} was left as it is, because ${fault}`);
    const isSet = () => showsValue(shown, value);
    const keysFollow = ['key', 'type'].includes(call.following[0]?.action ?? '');
    if (isSet() && !keysFollow) {
      progress.log(`It shows ${excerpt(shown)} already`);
      return 'state';
    }
    return {
      expectation: {
        own: {
          get what() {
            return `it came to show ${excerpt(value)}: it shows ${excerpt(shown)}`;
          },
          proof: 'state',
          async met() {
            shown = await adjustment.shown();
            return yesIf(isSet());
          },
        },
      },
      async send() {
        await takeFocus(progress, adjustment, destination);
        if (slides) return moveSlider(progress, adjustment, numberIn(value) as number);
        await typeValue(progress, adjustment, destination, value);
        if (keysFollow) await adjustment.now().focus();
      },
    };
  },
});
