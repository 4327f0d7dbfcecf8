import type { RunError, StepResult } from '@reprise/schema';
import { Failure } from '../failure.ts';
import type { ActionResult } from './actions/action.ts';
import type { PlannedStep } from './plan.ts';
import { isVerified } from './proof.ts';
import type { RunContext } from './run-context.ts';
import { RunScreenshots } from './screenshots.ts';
import type { ReplayHooks } from './types.ts';

const MOST_LOG_LINES = 200;

const screenshotsOf = (picture: number | undefined): StepResult['screenshots'] =>
  picture === undefined
    ? undefined
    : { before: RunScreenshots.nameBefore(picture), after: RunScreenshots.nameBefore(picture + 1) };

/** Tells of one step: its start, its log and its result. */
export class StepReporter {
  readonly #identity: Pick<StepResult, 'stepId' | 'order' | 'path' | 'description'>;
  readonly #began: number;
  readonly #log: string[] = [];
  readonly #warnings: string[] = [];
  #finished = false;

  constructor(
    private readonly run: RunContext,
    { stepId, order, path, description }: PlannedStep,
    picture: number | undefined,
    private readonly emit: ReplayHooks['emit'],
  ) {
    this.#identity = { stepId, order, path, description: run.scope.describe(description) };
    this.#began = run.clock.now();
    emit({ type: 'step.started', ...this.#identity, screenshots: screenshotsOf(picture) });
  }

  /** Work that the step left behind may still log after its end, which is dropped. */
  readonly log = (message: string): void => {
    if (this.#finished || this.#log.length >= MOST_LOG_LINES) return;
    this.#log.push(message);
    const { description: _, ...identity } = this.#identity;
    this.emit({ type: 'step.log', ...identity, message });
  };

  readonly warn = (warning: string): void => {
    if (this.#warnings.length < MOST_LOG_LINES) this.#warnings.push(warning);
  };

  passed({ skipped, found, byScript, proof }: ActionResult, picture?: number): void {
    this.#finish(picture, {
      status: skipped ? 'skipped' : 'passed',
      locator: byScript ? 'script' : (found?.locator ?? null),
      confidence: byScript ? 'high' : (found?.confidence ?? null),
      box: found?.box,
      proof,
      verified: isVerified(proof),
    });
  }

  failed(error: RunError, cause: unknown, picture?: number): void {
    const candidates = cause instanceof Failure && cause.candidates.length ? cause.candidates : undefined;
    this.#finish(picture, { status: error.code === 'cancelled' ? 'cancelled' : 'failed', error, candidates });
  }

  #finish(picture: number | undefined, result: Pick<StepResult, 'status'> & Partial<StepResult>): void {
    this.#finished = true;
    this.emit({
      type: 'step.finished',
      ...this.#identity,
      locator: null,
      confidence: null,
      verified: false,
      proof: 'none',
      error: null,
      ...result,
      log: this.#log,
      warnings: this.#warnings.length ? this.#warnings : undefined,
      screenshots: screenshotsOf(picture),
      durationMs: Math.round(this.run.clock.now() - this.#began),
    });
  }
}
