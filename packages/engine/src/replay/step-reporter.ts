import type { RunError, StepResult } from '@reprise/schema';
import { fill } from '@reprise/schema';
import { Failure } from '../failure.ts';
import type { ActionResult } from './actions/action.ts';
import type { PlannedStep } from './plan.ts';
import { isVerified } from './proof.ts';
import type { RunContext } from './run-context.ts';
import { RunScreenshots } from './screenshots.ts';
import type { ReplayHooks } from './types.ts';

const MOST_LOG_LINES = 200;

/** Tells of one step: its start, its log and its result. */
export class StepReporter {
  readonly #identity: Pick<StepResult, 'stepId' | 'order' | 'description'>;
  readonly #began: number;
  readonly #log: string[] = [];
  readonly #warnings: string[] = [];
  #finished = false;

  constructor(
    private readonly run: RunContext,
    { stepId, order, description }: PlannedStep,
    private readonly emit: ReplayHooks['emit'],
  ) {
    this.#identity = { stepId, order, description: fill(description, run.values) };
    this.#began = run.clock.now();
    emit({ type: 'step.started', ...this.#identity });
  }

  /** Work that the step left behind may still log after its end, which is dropped. */
  readonly log = (message: string): void => {
    if (this.#finished || this.#log.length >= MOST_LOG_LINES) return;
    this.#log.push(message);
    this.emit({ type: 'step.log', stepId: this.#identity.stepId, order: this.#identity.order, message });
  };

  readonly warn = (warning: string): void => void this.#warnings.push(warning);

  passed({ skipped, found, byScript, proof }: ActionResult): void {
    this.#finish({
      status: skipped ? 'skipped' : 'passed',
      locator: byScript ? 'script' : (found?.locator ?? null),
      confidence: byScript ? 'high' : (found?.confidence ?? null),
      box: found?.box,
      proof,
      verified: isVerified(proof),
    });
  }

  failed(error: RunError, cause: unknown): void {
    const candidates = cause instanceof Failure && cause.candidates.length ? cause.candidates : undefined;
    this.#finish({ status: error.code === 'cancelled' ? 'cancelled' : 'failed', error, candidates });
  }

  #finish(result: Pick<StepResult, 'status'> & Partial<StepResult>): void {
    this.#finished = true;
    const { order } = this.#identity;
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
      screenshots: { before: RunScreenshots.nameBefore(order), after: RunScreenshots.nameBefore(order + 1) },
      durationMs: Math.round(this.run.clock.now() - this.#began),
    });
  }
}
