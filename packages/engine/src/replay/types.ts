import type { Box, Proof, RunError, RunOptions, Step, StepResult, Task, Value } from '@reprise/schema';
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
  /** The tasks that it calls at any depth, by the names that they are called by. */
  called?: Record<string, Task>;
  /** The stored secrets that those take their parameters from. */
  secrets?: Record<string, string>;
  /** The PNG of each image id in the task. */
  images: Record<string, Buffer>;
}

export type ReplayEvent =
  | {
      type: 'step.started';
      stepId: string;
      order: number;
      path?: string;
      description: string;
      screenshots?: StepResult['screenshots'];
    }
  | { type: 'step.log'; stepId: string; order: number; path?: string; message: string }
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

/** An output's new value or, with `appended`, the new last item of its list. */
export interface OutputChange {
  name: string;
  value: Value;
  appended?: boolean;
}

export interface ArtifactFile {
  /** Unique in its run. */
  name: string;
  path: string;
}

export type DatabaseAddress = { kind: 'sqlite'; path: string } | { kind: 'postgres'; url: string };

export interface Query {
  text: string;
  args: (string | number | null)[];
  mostRows: number;
}

export interface QueryResult {
  columns: string[];
  rows: Value[][];
}

/** The databases that `sql` reads. It must refuse whatever would change one. */
export interface Databases {
  query(progress: Progress, address: DatabaseAddress, query: Query): Promise<QueryResult>;
}

export interface ReplayHooks {
  /** Aborting with a `Failure` ends the run with that error; any other reason cancels it. */
  signal: AbortSignal;
  emit(event: ReplayEvent): void;
  /** A JPEG of the whole screen. All have been handed over when the replay resolves. Without this hook, none is taken. */
  screenshot?(name: string, jpeg: Buffer): void;
  /** Hears of each output as it is made, so that they outlast a crash. */
  output?(change: OutputChange): void;
  /** Takes each file that matches the task's `artifacts`, after the last step. */
  artifact?(file: ArtifactFile): Promise<void>;
  assistant?: Assistant;
  databases?: Databases;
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
  outputs: Record<string, Value>;
  proof: Proof;
  fresh: FreshEvidence[];
}
