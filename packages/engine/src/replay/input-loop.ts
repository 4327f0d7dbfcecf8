// The one loop for every input: find the target, wait until it can be acted on, act once, wait for the effect.

import { type Proof, type Step, targetsOf } from '@reprise/schema';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { notificationAt, popupsOf, windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import { intersect, isCaretSized, sameBox } from '../geometry.ts';
import type { Located } from '../locate/chain.ts';
import type { Progress } from '../progress.ts';
import type { Action, ActionResult, StepCall } from './actions/action.ts';
import type { Expectation } from './effects/effect.ts';
import { EffectCheck } from './effects/effect-check.ts';
import { awaitOwnSubject } from './ready-window.ts';
import type { RunContext } from './run-context.ts';
import type { RunInput } from './run-input.ts';
import { noteStateBefore } from './state-before.ts';

/** Where an input goes. */
export interface Destination {
  window: WindowInfo;
  found?: Located;
}

/** An input that is ready to be sent. */
export interface PreparedInput {
  /** The loop adds the window and the target. `undefined` where `send` itself waits for the effect. */
  expectation: Partial<Expectation> | undefined;
  /** It presses a button at the target's point. The loop moves the pointer there, and checks that nothing has come between. */
  presses?: boolean;
  /** Sending it twice does no harm, as with focusing a field or opening a menu. */
  harmless?: boolean;
  send(input: RunInput): Promise<unknown>;
  /** Awaited once the effect was seen. */
  settle?(): Promise<unknown>;
}

export interface InputSteps<S extends Step, D extends Destination> {
  describe(step: S): string;
  /** Waits until the input can be sent. In a dry run it only looks. */
  find(progress: Progress, call: StepCall<S>): Promise<D>;
  /** Gives a proof instead where nothing needs to be sent. */
  prepare(progress: Progress, call: StepCall<S>, destination: D): Promise<PreparedInput | Proof>;
}

const MOST_TRIES = 3;
const MOST_SECOND_LOOKS = 3;
const RETRY_AFTER_MS = 1500;
const HOVER_MS = 500;
const LAST_LOOK_MS = 100;

/** Whether a press at the target's point would still reach its window. */
export async function isUncovered({ windows }: RunContext, { window, found }: Destination): Promise<boolean> {
  await windows.sync();
  const top = found && !notificationAt(windows.all(), window, found.point) ? windows.at(found.point) : undefined;
  return top?.id === window.id || popupsOf(windows.all(), window).some(({ id }) => id === top?.id);
}

/** Before the first press in a window, its boxes are checked against what the app says is under the real pointer. */
async function isPointerOnTarget(
  progress: Progress,
  run: RunContext,
  { window, found }: Destination,
): Promise<boolean> {
  const { isUnderPointer } = found ?? {};
  if (!isUnderPointer || run.confirmedWindows.has(window)) return true;
  const confirmed = await run.watch.until(
    progress.within(HOVER_MS),
    async () => (await isUnderPointer(progress)) === 'yes',
  );
  if (confirmed) run.confirmedWindows.add(window);
  return confirmed === true;
}

/** In a loop, the row of an earlier round may go at any moment, and another then slides under the pointer. */
async function mayHaveMoved(
  progress: Progress,
  run: RunContext,
  destination: Destination,
  foundAt: number,
): Promise<boolean> {
  const { found } = destination;
  if (!run.loops || !found) return false;
  const isPaintedSince = (time: number) =>
    run.watch.paintsSince(time).some((it) => !isCaretSized(it) && intersect(it, found.box));
  if (!isPaintedSince(foundAt)) return false;
  // Most often the paint is only the highlight under the pointer. A tree that lags cannot tell that.
  const askedAt = run.clock.now();
  const isInPlace = found.lagMs === undefined && (await progress.race(Promise.resolve(found.unchanged?.(progress))));
  return !isInPlace || !(await isUncovered(run, destination)) || isPaintedSince(askedAt);
}

const isSamePlace = (one: Destination, other: Destination): boolean =>
  one.window.id === other.window.id && Boolean(one.found && other.found && sameBox(one.found.box, other.found.box));

/** A short wait for the effect, which goes on only for as long as the app has not taken the input. */
async function seenSoon(
  progress: Progress,
  run: RunContext,
  window: WindowInfo,
  check: EffectCheck,
): Promise<Proof | undefined> {
  const proof = await check.seen(progress.within(RETRY_AFTER_MS));
  if (proof) return proof;
  await run.windows.ping(progress, window.id);
  return check.seen(progress.within(LAST_LOOK_MS));
}

export async function sendInput<S extends Step, D extends Destination>(
  progress: Progress,
  call: StepCall<S>,
  steps: InputSteps<S, D>,
): Promise<ActionResult> {
  const { run } = call;
  const picksRow = run.loops > 0 && run.isRetargeted(targetsOf(call.written)[0]);
  if (picksRow) await run.leavingRows.awaitGone(progress, run.watch, call.written);
  let secondLooks = 0;
  for (let attempt = 1; ; attempt++) {
    const destination = await steps.find(progress, call);
    const { window, found } = destination;
    const foundAt = run.clock.now();
    run.noteVisited(window);
    if (run.options.dryRun) {
      progress.log(`It would act in ${windowName(window)}`);
      return { proof: 'none', found };
    }
    if ((await awaitOwnSubject(progress, call, window)) === 'later') continue;
    const prepared = await steps.prepare(progress, call, destination);
    if (typeof prepared === 'string') return { proof: prepared, found };

    const input = await run.input();
    // The pointer goes first, so that the highlight under it is not taken for the effect of the press.
    if (prepared.presses && found) await input.move(found.point);
    await noteStateBefore(progress, call, window);
    const { expectation } = prepared;
    const check = expectation && (await EffectCheck.prepare(progress, run, { window, found, ...expectation }));
    if (
      prepared.presses &&
      !((await isPointerOnTarget(progress, run, destination)) && (await isUncovered(run, destination)))
    ) {
      if (!progress.expired) continue;
      throw new Failure(
        'target_not_ready',
        'Its place on the screen could not be confirmed in time, so nothing was clicked',
      );
    }
    if (prepared.presses && !progress.expired && (await mayHaveMoved(progress, run, destination, foundAt))) {
      // A target that is painted all the time is sought once more, with nothing between that and the press.
      const isConfirmed =
        secondLooks++ >= MOST_SECOND_LOOKS && isSamePlace(destination, await steps.find(progress, call));
      if (!isConfirmed) {
        attempt--;
        continue;
      }
    }
    // An input at the deadline would leave no time to see what it did.
    if (progress.expired)
      throw new Failure(
        'target_not_ready',
        'It was ready only when the time for the step had run out, so nothing was sent',
      );
    progress.check();
    run.beforeInput();
    await prepared.send(input);
    if (picksRow && prepared.presses && found?.control)
      run.leavingRows.notePress(progress, call.written, found.control);
    if (!check) return { proof: 'state', found };

    const mayRepeat = prepared.harmless && attempt < MOST_TRIES;
    const proof = await (mayRepeat ? seenSoon(progress, run, window, check) : check.seen(progress));
    if (proof) {
      await prepared.settle?.();
      await run.typedCell?.confirm(progress);
      return { proof, found, origin: prepared.presses ? window.box : undefined };
    }
    if (!mayRepeat || progress.expired) throw await check.failure(progress, steps.describe(call.written));
    progress.log('No effect yet; this is harmless to repeat');
  }
}

/** The action that sends an input through the loop. */
export const inputAction = <S extends Step, D extends Destination>(steps: InputSteps<S, D>): Action<S> => ({
  kind: 'input',
  describe: steps.describe,
  perform: (progress, call) => sendInput(progress, call, steps),
});
