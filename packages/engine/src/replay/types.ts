import type { Box, Proof, RunError, RunOptions, Step, StepResult, Task } from '@reprise/schema';
import type { Locator } from '../locate/locator.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';

/** All that a replay needs. */
export interface ReplayJob {
  runId: string;
  task: Task;
  /** Every parameter of the task, defaults applied. */
  params: Record<string, string>;
  options: RunOptions;
  /** The PNG of each image id in the task. */
  images: Record<string, Buffer>;
}

export type ReplayEvent =
  | { type: 'step.started'; stepId: string; order: number; description: string }
  | { type: 'step.log'; stepId: string; order: number; message: string }
  | ({ type: 'step.finished' } & StepResult);

export interface Verdict {
  passed: boolean;
  reason: string;
}

/** A model's part in a run. */
export interface Assistant {
  locator: Locator;
  /** Judges a step that nothing cheaper confirmed or, with no step, the task's success criteria. The step comes as it is written, so it holds no secret. */
  judge(progress: Progress, look: () => Promise<Pixels>, step?: Step): Promise<Verdict | undefined>;
}

export interface ReplayHooks {
  /** Aborting with a `Failure` ends the run with that error; any other reason cancels it. */
  signal: AbortSignal;
  emit(event: ReplayEvent): void;
  /** A JPEG of the whole screen. All have been handed over when the replay resolves. Without this hook, none is taken. */
  screenshot?(name: string, jpeg: Buffer): void;
  assistant?: Assistant;
}

/** A target as it looked in this run, where it was found with high confidence and differs from its evidence. */
export interface FreshEvidence {
  stepId: string;
  /** Relative to the window. */
  box: Box;
  png: Buffer;
}

export interface ReplayResult {
  status: 'passed' | 'failed' | 'cancelled';
  error: RunError | null;
  outputs: Record<string, string>;
  proof: Proof;
  fresh: FreshEvidence[];
}
