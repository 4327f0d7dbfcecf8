import type { Proof } from '@reprise/schema';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import { Failure } from '../../failure.ts';
import { observe, valueIfPresent } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { DIALOG_PATIENCE_MS, intruderOver, unexpectedDialog } from '../dialogs.ts';
import { strongest } from '../proof.ts';
import type { RunContext } from '../run-context.ts';
import type { Condition, EffectContext, Expectation } from './effect.ts';
import { prepareGuess } from './guess.ts';
import { ScreenChange } from './screen-change.ts';
import { conditionsOf } from './table.ts';
import { WindowChanges } from './window-changes.ts';

const QUIET_MS = 50;
const SETTLE_MS = 600;

/** Waits for the effect of one input. It is made just before the input, and asked after it. */
export class EffectCheck {
  readonly #met: Proof[] = [];

  private constructor(
    private readonly context: EffectContext,
    private readonly conditions: Condition[],
    private readonly guess?: (progress: Progress) => Promise<Proof | undefined>,
  ) {}

  static async prepare(progress: Progress, run: RunContext, expectation: Expectation): Promise<EffectCheck> {
    const { window, found, effect, own } = expectation;
    let screen: Promise<ScreenChange> | undefined;
    const context: EffectContext = {
      ...expectation,
      run,
      windowChanges: new WindowChanges(run.windows),
      screenChange: (within) => (screen ??= ScreenChange.from(within, run, window, found?.box, effect?.area)),
    };
    if (!effect && !own) return new EffectCheck(context, [], await prepareGuess(progress, context));
    const conditions = conditionsOf(context);
    for (const condition of conditions) await condition.prepare?.(progress);
    return new EffectCheck(context, conditions);
  }

  /** How the effect was seen, or `undefined` if it was not by the deadline. */
  async seen(progress: Progress): Promise<Proof | undefined> {
    if (this.guess) return this.guess(progress);
    const { run, window, effect } = this.context;
    let blockedSince: number | undefined;
    const allMet = async () => {
      for (const condition of this.conditions.slice(this.#met.length)) {
        if (valueIfPresent(await observe(Promise.resolve(condition.met(progress)))) !== 'yes') break;
        this.#met.push(condition.proof);
      }
      if (this.#met.length === this.conditions.length) return true;
      run.alarmWatch?.throwIfCrashed();
      const intruder = this.#intruder();
      blockedSince = intruder ? (blockedSince ?? run.clock.now()) : undefined;
      if (intruder && run.clock.now() - (blockedSince ?? 0) > DIALOG_PATIENCE_MS)
        throw await unexpectedDialog(progress, run, intruder);
      return false;
    };
    if (!(await run.watch.until(progress, allMet, () => `for a sign that ${this.#awaited()}`))) return undefined;
    // The first pixels of a change are not its end, and the next step must not act on what is about to go.
    if (this.conditions.some(({ rank }) => rank === 'pixels') && !effect?.prompt)
      await run.watch.quiet(progress.within(SETTLE_MS), window.box, QUIET_MS);
    return strongest(...this.#met);
  }

  /** `input` is worded as a step is, such as 'Click the "Save" button'. */
  async failure(progress: Progress, input: string): Promise<Failure> {
    const intruder = this.#intruder();
    if (intruder) return unexpectedDialog(progress, this.context.run, intruder);
    return new Failure(
      'no_effect',
      `${input}: this was done once, but nothing showed that ${this.#awaited()}. Check the app before you run this again.`,
    );
  }

  #awaited(): string {
    return this.conditions[this.#met.length]?.what ?? 'anything changed';
  }

  /** Without a recording, nothing says that a dialog is unexpected. */
  #intruder(): WindowInfo | undefined {
    const { run, window, effect, windowChanges } = this.context;
    const owner = windowChanges.isGone(window) ? run.windows.get(window.transientFor ?? 0) : window;
    return effect && owner && intruderOver(run, owner);
  }
}
