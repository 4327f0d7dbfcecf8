import type { Point, Proof, Step } from '@reprise/schema';
import type { Located } from '../../locate/chain.ts';
import type { Progress } from '../../progress.ts';
import type { RunContext } from '../run-context.ts';

/** One step that is to be done. */
export interface StepCall<S extends Step = Step> {
  run: RunContext;
  /** With its placeholders filled in. */
  step: S;
  /** As the task has it. */
  written: S;
  /** The steps that come after it. */
  following: Step[];
  /** Does a step that this one holds, under a deadline of its own. `following` are the steps after it in its list. */
  performInner(step: Step, following?: Step[]): Promise<ActionResult>;
}

/** What a step came to. */
export interface ActionResult {
  proof: Proof;
  found?: Located;
  /** The corner of the window in which it was found. */
  origin?: Point;
  skipped?: boolean;
  byScript?: boolean;
}

export interface Action<S extends Step> {
  /**
   * - `input` and `script` change something, so the run's proof starts anew with them.
   * - `navigation` only goes to a window.
   * - `check` adds to the run's proof.
   * - `passive` neither changes nor proves anything.
   */
  kind: 'input' | 'script' | 'navigation' | 'check' | 'passive';
  /** Whether it may be done while the screen is locked. By default it may not. */
  worksWhileLocked?(step: S): boolean;
  /** The step in plain words. Placeholders stay as they are. */
  describe(step: S): string;
  /** It throws a `Failure` if the step fails. In a dry run it must change nothing. */
  perform(progress: Progress, call: StepCall<S>): Promise<ActionResult>;
}
