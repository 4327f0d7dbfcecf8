// What can be said of a run before it starts.
import { type RunOptions, type Step, type TaskDraft, withoutScripts } from '@reprise/schema';
import { actionOf, describeStep } from './actions/table.ts';

export interface PlannedStep {
  step: Step;
  /** From 1. */
  order: number;
  path: string;
  stepId: string;
  description: string;
}

type Options = Partial<Pick<RunOptions, 'evolve' | 'from' | 'to' | 'dryRun'>>;

const planned = (step: Step, order: number, path: string): PlannedStep => ({
  step,
  order,
  path,
  stepId: step.id ?? path,
  description: step.description ?? describeStep(step),
});

/** Every step of the task, as a run with these options numbers them. */
export const numberSteps = (task: TaskDraft, { evolve = true }: Options): PlannedStep[] =>
  (evolve ? task.steps : withoutScripts(task.steps)).map((step, i) => planned(step, i + 1, String(i + 1)));

/** The steps that another holds. `label` is what its path gains, such as `[3]` for a round. */
export const placeSteps = (steps: Step[], { order, path }: PlannedStep, label: string): PlannedStep[] =>
  steps.map((step, i) => planned(step, order, `${path}${label}.${i + 1}`));

/** The steps that a run will report. A dry run has one, unless steps that change nothing lead to a loop, whose rows it lists. */
export function planSteps(task: TaskDraft, options: Options): PlannedStep[] {
  const { from = 1, to, dryRun } = options;
  const steps = numberSteps(task, options).slice(from - 1, dryRun ? undefined : to);
  if (!dryRun) return steps;
  const onlyLooks = ({ step }: PlannedStep) =>
    step.action === 'set' ||
    (step.action !== 'close' && ['navigation', 'check', 'passive'].includes(actionOf(step).kind));
  const next = steps.findIndex((it) => !onlyLooks(it));
  return steps.slice(0, steps[next]?.step.action === 'each' ? next + 1 : 1);
}

/** A run that is to stop before the task's end leaves the desktop as it is, for the run that goes on. */
export function planFinally(task: TaskDraft, options: Options): PlannedStep[] {
  const count = numberSteps(task, options).length;
  if (!task.finally || options.dryRun || (options.to ?? count) < count) return [];
  return numberSteps({ ...task, steps: task.finally }, options).map(({ step, order }) =>
    planned(step, count + order, `finally.${order}`),
  );
}
