import type { Point, Proof, Step, TaskDraft } from '@reprise/schema';
import type { Located } from '../../locate/chain.ts';
import type { Progress } from '../../progress.ts';
import type { RunContext } from '../run-context.ts';

export interface Block {
  /** What the paths of its steps gain, such as `[3]` for a round. */
  label: string;
  /** The steps that surely come after it. */
  following?: Step[];
}

/** What the interpreter gives a step. */
export interface StepPlace {
  /** The steps that come after it. */
  following: Step[];
  /** The run begins with it. */
  isFirst: boolean;
  /** Does steps that it holds, each with a result of its own. Resolves with whether a `break` ended them. */
  performBlock(steps: Step[], block: Block): Promise<boolean>;
  /** Does another task's steps and its `finally`. */
  performTask(task: TaskDraft): Promise<void>;
}

/** One step that is to be done. */
export interface StepCall<S extends Step = Step> extends StepPlace {
  run: RunContext;
  /** With its placeholders filled in. */
  step: S;
  /** As the task has it. */
  written: S;
  /** Does a step as a part of this one, under a deadline of its own. `following` are the steps after it in its list. */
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
  /** The loop around it is to end. */
  breaks?: boolean;
}

export interface Action<S extends Step> {
  /**
   * - `input` and `script` change something, so the run's proof starts anew with them.
   * - `navigation` only goes to a window.
   * - `check` adds to the run's proof.
   * - `passive` neither changes nor proves anything.
   * - `flow` only calculates, or decides which steps are done. It has no screenshots, and fills its placeholders itself.
   */
  kind: 'input' | 'script' | 'navigation' | 'check' | 'passive' | 'flow';
  /** Its `step` is the same as its `written`, because it may not need all of its placeholders to have a value. */
  fillsItself?: boolean;
  /** Whether it may be done while the screen is locked. By default only a `flow` step may. */
  worksWhileLocked?(step: S): boolean;
  /** The step in plain words. Placeholders stay as they are. */
  describe(step: S): string;
  /** It throws a `Failure` if the step fails. In a dry run it must change nothing. */
  perform(progress: Progress, call: StepCall<S>): Promise<ActionResult>;
}
