// The interpreter: it does a task's steps in order, and keeps the run's proof.

import type { Proof, RunError, Step } from '@reprise/schema';
import { withoutScripts } from '@reprise/schema';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { LocatorSet } from '../locate/table.ts';
import { Progress } from '../progress.ts';
import type { ActionResult } from './actions/action.ts';
import { actionOf } from './actions/table.ts';
import { adoptWindow } from './actions/window/choose.ts';
import { checkEnding } from './ending.ts';
import { freshEvidence } from './fresh-evidence.ts';
import { perform } from './perform.ts';
import type { PlannedStep } from './plan.ts';
import { numberSteps, planSteps } from './plan.ts';
import { isVerified, strongest } from './proof.ts';
import { RunContext } from './run-context.ts';
import { errorOf } from './run-error.ts';
import { RunScreenshots } from './screenshots.ts';
import { secretMasker } from './secrets.ts';
import { StepReporter } from './step-reporter.ts';
import type { FreshEvidence, ReplayHooks, ReplayJob, ReplayResult } from './types.ts';
import { confirmedByAssistant } from './verdict.ts';
import { UNCHECKED_CRITERIA, uncheckedEnding } from './warnings.ts';

/** One run of a task. */
class Replay {
  readonly #run: RunContext;
  readonly #signal: AbortSignal;
  readonly #mask: ReturnType<typeof secretMasker>;
  readonly #screenshots?: RunScreenshots;
  /** The task's steps, and the part of them that this run does. */
  readonly #all: PlannedStep[];
  readonly #plan: PlannedStep[];
  readonly #fresh: Promise<FreshEvidence | undefined>[] = [];
  #proof: Proof = 'none';

  constructor(
    desktop: Desktop,
    { locators, vision }: LocatorSet,
    job: ReplayJob,
    private readonly hooks: ReplayHooks,
  ) {
    const halt = new AbortController();
    const offered = [...locators, hooks.assistant?.locator];
    const chosen = job.options.locators.flatMap((name) => offered.find((it) => it?.name === name) ?? []);
    this.#run = new RunContext(desktop, job, chosen, vision, (reason) => halt.abort(reason));
    this.#signal = AbortSignal.any([hooks.signal, halt.signal]);
    this.#mask = secretMasker(job);
    this.#screenshots = hooks.screenshot && new RunScreenshots(desktop.display.screen, desktop.clock, hooks.screenshot);
    this.#all = numberSteps(job.task, job.options);
    this.#plan = planSteps(job.task, job.options);
  }

  async result(): Promise<ReplayResult> {
    const run = this.#run;
    // The input is opened while the first window is sought. If that fails, the step that asks for it reports why.
    if (!run.options.dryRun && this.#plan[0]?.step.action === 'window') void Promise.allSettled([run.input()]);
    let error: RunError | null = null;
    for (const planned of this.#plan) {
      error = this.#signal.aborted ? errorOf(undefined, this.#signal) : await this.#report(planned);
      if (error) break;
    }
    await Promise.all([run.close(), this.#screenshots?.close()]);
    const { outputs } = run;
    if (error)
      return this.#mask({
        status: error.code === 'cancelled' ? 'cancelled' : 'failed',
        error,
        outputs,
        proof: 'none',
        fresh: [],
      });
    const fresh = (await Promise.all(this.#fresh)).filter((it) => it !== undefined);
    return this.#mask({ status: 'passed', error, outputs, proof: this.#proof, fresh });
  }

  /** Does a step, with its events and screenshots. */
  async #report(planned: PlannedStep): Promise<RunError | null> {
    const [run, screenshots, { order, step }] = [this.#run, this.#screenshots, planned];
    const reporter = new StepReporter(run, planned, (event) => this.hooks.emit(this.#mask(event)));
    run.warn = reporter.warn;
    run.beforeInput = () => screenshots?.take(order);
    if (!changesSomething(step)) screenshots?.take(order);
    try {
      const result = await this.#carryOut(
        new Progress(run.options.stepTimeoutMs, this.#signal, reporter.log, run.clock),
        planned,
      );
      screenshots?.take(order);
      if (planned === this.#plan.at(-1)) screenshots?.take(order + 1);
      reporter.passed(result);
      return null;
    } catch (cause) {
      const error = errorOf(cause, this.#signal);
      screenshots?.take(order);
      screenshots?.take(order + 1);
      reporter.failed(error, cause);
      return error;
    }
  }

  async #carryOut(progress: Progress, planned: PlannedStep): Promise<ActionResult> {
    const [run, { step, order }, { assistant }] = [this.#run, planned, this.hooks];
    const more = () => progress.renewed(run.options.stepTimeoutMs);
    if (planned === this.#plan[0]) this.#resumeAt(planned);
    const result = await perform(
      progress,
      run,
      step,
      this.#all.slice(order).map((it) => it.step),
    );
    if (step.warning) run.warn(`Step ${order}: ${step.warning}`);
    if (planned === this.#plan.at(-1)) this.#screenshots?.hurry();

    if (changesSomething(step) && !result.skipped) {
      if (!isVerified(result.proof) && (await confirmedByAssistant(more(), run, assistant, step)))
        result.proof = 'claude';
      this.#proof = result.proof;
    } else if (actionOf(step).kind === 'check') this.#proof = strongest(this.#proof, result.proof);
    if (run.options.evolve && this.#screenshots) this.#fresh.push(freshEvidence(this.#screenshots, planned, result));

    if (order === this.#all.length && !run.options.dryRun) {
      await checkEnding(more(), run);
      const { steps, successCriteria } = run.job.task;
      const judged = successCriteria && (await confirmedByAssistant(more(), run, assistant));
      if (judged) this.#proof = strongest(this.#proof, 'claude');
      else
        for (const warning of [uncheckedEnding(steps), successCriteria && UNCHECKED_CRITERIA])
          if (warning) run.warn(warning);
    }
    return result;
  }

  /** A run that starts in the middle takes up the window that the skipped steps would have left it in. */
  #resumeAt({ step, order }: PlannedStep): void {
    const skipped = withoutScripts(this.#all.slice(0, order - 1).map((it) => it.step));
    const window = skipped.findLast((it) => it.action === 'window');
    if (window && !window.desktop && actionOf(step).kind === 'input') adoptWindow(this.#run, this.#run.filled(window));
  }
}

const changesSomething = (step: Step): boolean => ['input', 'script'].includes(actionOf(step).kind);

/** Replays a task. It never throws: whatever goes wrong is in the result. */
export const replay = (
  desktop: Desktop,
  locators: LocatorSet,
  job: ReplayJob,
  hooks: ReplayHooks,
): Promise<ReplayResult> => new Replay(desktop, locators, job, hooks).result();
