// Does a task's steps in order, at every depth, and keeps the run's proof.

import {
  LIMITS,
  type Proof,
  type RunError,
  type RunErrorCode,
  type Step,
  type TaskDraft,
  withoutScripts,
} from '@reprise/schema';
import { Failure } from '../failure.ts';
import { Progress } from '../progress.ts';
import type { ActionResult, Block } from './actions/action.ts';
import { actionOf } from './actions/table.ts';
import { adoptWindow } from './actions/window/choose.ts';
import { checkEnding } from './ending.ts';
import { freshEvidence } from './fresh-evidence.ts';
import { perform } from './perform.ts';
import { numberSteps, type PlannedStep, placeSteps, planFinally, planSteps } from './plan.ts';
import { isVerified, strongest } from './proof.ts';
import type { RunContext } from './run-context.ts';
import { errorOf } from './run-error.ts';
import type { RunScreenshots } from './screenshots.ts';
import { StepReporter } from './step-reporter.ts';
import type { FreshEvidence, ReplayHooks } from './types.ts';
import { confirmedByAssistant } from './verdict.ts';
import { UNCHECKED_CRITERIA, uncheckedEnding } from './warnings.ts';

/** Steps that only calculate never wait, so without a pause now and then a cancel could not arrive. */
const STEPS_BETWEEN_PAUSES = 50;
const NO_CLEAN_UP_AFTER = new Set<RunErrorCode>(['cancelled', 'stopped_by_person', 'interrupted']);

/** The failure of a step that has been reported, on its way out through the steps around it. */
class StepFailure extends Failure {
  constructor(
    { code, message }: RunError,
    readonly path: string,
  ) {
    super(code, message);
  }
}

const changesSomething = (step: Step): boolean => ['input', 'script'].includes(actionOf(step).kind);

export class Interpreter {
  proof: Proof = 'none';
  readonly fresh: Promise<FreshEvidence | undefined>[] = [];
  /** The task's own steps, and the part of them that this run does. */
  readonly #all: PlannedStep[];
  readonly #plan: PlannedStep[];
  readonly #cleanUp: PlannedStep[];
  /** The number of the next screenshot. In a flat task it is the order of the step. */
  #picture: number;
  #stepsDone = 0;

  constructor(
    private readonly run: RunContext,
    private readonly hooks: ReplayHooks,
    private readonly screenshots?: RunScreenshots,
  ) {
    this.#all = numberSteps(run.job.task, run.options);
    this.#plan = planSteps(run.job.task, run.options);
    this.#cleanUp = planFinally(run.job.task, run.options);
    this.#picture = this.#plan[0]?.order ?? 1;
  }

  /** Resolves with why the run did not pass, if it did not. */
  async performRun(signal: AbortSignal): Promise<RunError | null> {
    const { run } = this;
    const [first] = this.#plan;
    // The input is opened while the first window is sought. If that fails, the step that asks for it reports why.
    if (!run.options.dryRun && first?.step.action === 'window') void Promise.allSettled([run.input()]);
    try {
      const beyond = this.#all.slice(this.#plan.at(-1)?.order).map(({ step }) => step);
      await this.#performTask(signal, run.job.task, this.#plan, this.#cleanUp, beyond);
      return null;
    } catch (cause) {
      const error = errorOf(cause, signal);
      const isInner = cause instanceof StepFailure && !/^\d+$/.test(cause.path) && !signal.aborted;
      return isInner ? { ...error, message: `Step ${cause.path}: ${error.message}` } : error;
    } finally {
      if (this.#picture !== first?.order) this.screenshots?.take(this.#picture);
    }
  }

  async #performTask(
    signal: AbortSignal,
    task: TaskDraft,
    steps: PlannedStep[],
    cleanUp: PlannedStep[],
    following: Step[],
  ): Promise<void> {
    const failures: unknown[] = [];
    const limit = `The task "${task.name}"`;
    await this.#limited(signal, task.timeoutMs, limit, (within) => this.#performSteps(within, steps, following)).catch(
      (cause) => failures.push(cause),
    );
    if (failures.length) this.run.forgetLastInput();
    const { proof } = this;
    let cleanUpFailed = false;
    for (const [i, planned] of cleanUp.entries()) {
      if (signal.aborted || failures.some((cause) => NO_CLEAN_UP_AFTER.has(errorOf(cause, signal).code))) break;
      // Other steps may build on the one that failed, as typing does on its window.
      if (cleanUpFailed && planned.step.action !== 'close') continue;
      const rest = cleanUp.slice(i + 1).map(({ step }) => step);
      await this.#report(signal, planned, rest).catch((cause) => {
        failures.push(cause);
        cleanUpFailed = true;
        this.run.forgetLastInput();
      });
    }
    // Cleaning up says nothing of whether the task succeeded.
    this.proof = proof;
    if (failures.length) throw failures[0];
    if (cleanUp.length) signal.throwIfAborted();
  }

  /** Does the work under a signal that also aborts at the time limit, if there is one. */
  async #limited<T>(
    signal: AbortSignal,
    ms: number | undefined,
    what: string,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    if (ms === undefined) return work(signal);
    const limit = new AbortController();
    const timer = this.run.clock.after(ms, () =>
      limit.abort(new Failure('timed_out', `${what} did not end within ${ms / 1000} s`)),
    );
    return work(AbortSignal.any([signal, limit.signal])).finally(() => timer.cancel());
  }

  /** Resolves with whether a `break` ended them. */
  async #performSteps(signal: AbortSignal, steps: PlannedStep[], following: Step[]): Promise<boolean> {
    const all = [...steps.map(({ step }) => step), ...following];
    for (const [i, planned] of steps.entries()) {
      if (++this.#stepsDone % STEPS_BETWEEN_PAUSES === 0) await Progress.on(this.run.clock, 0).sleep(0);
      if (this.#stepsDone > LIMITS.stepsDone)
        throw new Failure('limit_exceeded', `A run does at most ${LIMITS.stepsDone} steps`);
      signal.throwIfAborted();
      if ((await this.#report(signal, planned, all.slice(i + 1))).breaks) return true;
    }
    return false;
  }

  /** Does a step, with its events and screenshots. */
  async #report(signal: AbortSignal, planned: PlannedStep, following: Step[]): Promise<ActionResult> {
    const [{ run, screenshots }, { step, path }] = [this, planned];
    const isFlow = actionOf(step).kind === 'flow';
    const picture = isFlow ? undefined : this.#picture++;
    const reporter = new StepReporter(run, planned, picture, (event) => this.hooks.emit(run.secrets.maskTexts(event)));
    const takePicture = () => picture !== undefined && screenshots?.take(picture);
    const outer = { warn: run.warn, beforeInput: run.beforeInput, stepTimeoutMs: run.stepTimeoutMs };
    const stepTimeoutMs = (!isFlow && step.timeoutMs) || run.options.stepTimeoutMs;
    Object.assign(run, { warn: reporter.warn, beforeInput: takePicture, stepTimeoutMs });
    if (!changesSomething(step)) takePicture();
    try {
      const result = await this.#limited(signal, isFlow ? step.timeoutMs : undefined, `Step ${path}`, (within) =>
        this.#carryOut(
          new Progress(step.timeoutMs ?? stepTimeoutMs, within, reporter.log, run.clock),
          planned,
          following,
          picture,
        ),
      );
      takePicture();
      reporter.passed(result, picture);
      return result;
    } catch (cause) {
      const error = errorOf(cause, signal);
      const shown = cause instanceof StepFailure ? undefined : (picture ?? this.#picture++);
      if (shown !== undefined) for (const number of [shown, shown + 1]) screenshots?.take(number);
      reporter.failed(error, cause, shown);
      throw cause instanceof StepFailure ? cause : new StepFailure(error, path);
    } finally {
      Object.assign(run, outer);
    }
  }

  async #carryOut(
    progress: Progress,
    planned: PlannedStep,
    following: Step[],
    picture?: number,
  ): Promise<ActionResult> {
    const [{ run, screenshots }, { step, path }, { assistant }] = [this, planned, this.hooks];
    const more = () => progress.renewed(run.stepTimeoutMs);
    const isFirst = planned === this.#plan[0];
    if (isFirst) this.#resumeAt(planned);
    const result = await perform(progress, run, step, {
      following,
      isFirst,
      performBlock: (steps, { label, following = [] }: Block) =>
        this.#performSteps(progress.signal, placeSteps(steps, planned, label), following),
      performTask: (task) => {
        const inPlace = (steps: Step[], label: string) =>
          placeSteps(run.options.evolve ? steps : withoutScripts(steps), planned, label);
        return this.#performTask(
          progress.signal,
          task,
          inPlace(task.steps, ''),
          inPlace(task.finally ?? [], '.finally'),
          [],
        );
      },
    });
    if (step.warning) run.warn(`Step ${path.replace(/\[\d+\]/g, '')}: ${step.warning}`);
    if (planned === this.#plan.at(-1)) screenshots?.hurry();

    if (changesSomething(step) && !result.skipped) {
      if (!isVerified(result.proof) && (await confirmedByAssistant(more(), run, assistant, step)))
        result.proof = 'claude';
      this.proof = result.proof;
    } else if (actionOf(step).kind === 'check') this.proof = strongest(this.proof, result.proof);
    if (run.options.evolve && screenshots && picture && !run.loops)
      this.fresh.push(freshEvidence(screenshots, picture, planned, result));
    if (path === String(this.#all.length) && !run.options.dryRun) await this.#judgeEnding(more);
    return result;
  }

  async #judgeEnding(more: () => Progress): Promise<void> {
    const { run } = this;
    await checkEnding(more(), run);
    const { steps, successCriteria } = run.job.task;
    const judged = successCriteria && (await confirmedByAssistant(more(), run, this.hooks.assistant));
    if (judged) this.proof = strongest(this.proof, 'claude');
    else
      for (const warning of [uncheckedEnding(steps, run.job.called), successCriteria && UNCHECKED_CRITERIA])
        if (warning) run.warn(warning);
  }

  /** A run that starts in the middle takes up the window that the skipped steps would have left it in. */
  #resumeAt({ step, order }: PlannedStep): void {
    const skipped = withoutScripts(this.#all.slice(0, order - 1).map((it) => it.step));
    const window = skipped.findLast((it) => it.action === 'window');
    if (window && !window.desktop && needsWindow(step)) adoptWindow(this.run, this.run.filled(window));
  }
}

/** Whether the first thing that it does on the screen is done in the current window. */
function needsWindow(step: Step): boolean {
  if (step.action === 'read') return step.format === 'table' && step.target !== undefined;
  if (step.action === 'if' && actionOf(step).worksWhileLocked?.(step) === false) return true;
  if (!('steps' in step)) return actionOf(step).kind === 'input';
  const first = step.steps.find((it) => it.action === 'window' || needsWindow(it));
  return first !== undefined && first.action !== 'window';
}
