// What can be said of a run before it starts.
import { type RunOptions, type Step, type TaskDraft, withoutScripts } from '@reprise/schema';
import { describeStep } from './actions/table.ts';

export interface PlannedStep {
  step: Step;
  /** From 1. */
  order: number;
  stepId: string;
  description: string;
}

type Options = Partial<Pick<RunOptions, 'evolve' | 'from' | 'to' | 'dryRun'>>;

/** Every step of the task, as a run with these options numbers them. */
export const numberSteps = (task: TaskDraft, { evolve = true }: Options): PlannedStep[] =>
  (evolve ? task.steps : withoutScripts(task.steps)).map((step, i) => ({
    step,
    order: i + 1,
    stepId: step.id ?? String(i + 1),
    description: step.description ?? describeStep(step),
  }));

/** The steps that a run will report. */
export function planSteps(task: TaskDraft, options: Options): PlannedStep[] {
  const { from = 1, to, dryRun } = options;
  return numberSteps(task, options).slice(from - 1, dryRun ? from : to);
}
