// What a run of a task will not be able to check.

import { numberOfStep, type Step, type TaskDraft, type WalkedStep, walkTask } from '@reprise/schema';
import { actionOf } from './actions/table.ts';
import { placeholderFaults } from './values/placeholders.ts';

export const UNCHECKED_CRITERIA =
  'Nobody checked the success criteria: only Claude does, and it gave no verdict. Add an expect step';

type Called = Record<string, Pick<TaskDraft, 'steps'>>;

/** The steps that act or look, in the order in which they are written. */
const flattened = (steps: Step[], called: Called): Step[] =>
  steps.flatMap((step) => {
    if (step.action === 'call') return flattened(called[step.task]?.steps ?? [], called);
    return 'steps' in step
      ? flattened([...step.steps, ...(step.action === 'if' ? (step.else ?? []) : [])], called)
      : step;
  });

/** A warning, if the task ends with an input whose result nothing looks at. Typing is read back, and a script has its status. */
export function uncheckedEnding(written: Step[], called: Called = {}): string | undefined {
  const steps = flattened(written, called);
  const last = steps.findLastIndex((step) => ['input', 'script'].includes(actionOf(step).kind));
  const step = steps[last];
  if (!step || step.action === 'type' || step.action === 'script') return undefined;
  if (steps.slice(last + 1).some((it) => it.action === 'read' || actionOf(it).kind === 'check')) return undefined;
  const { state, clipboard, chosen } = ('effect' in step && step.effect) || {};
  if (state?.checked !== undefined || clipboard || chosen) return undefined;
  return 'Nothing checks what the last step achieved, so a run can pass although the app refused it. Add an expect step';
}

/**
 * They follow the task through every edit, because they are worked out from its steps. `lineOf` gives a prefix such as
 * "line 7: " where the task came as a text.
 */
export function warningsOf(
  task: Pick<TaskDraft, 'params' | 'steps' | 'finally' | 'successCriteria'>,
  lineOf: (path: WalkedStep['path']) => string = () => '',
): string[] {
  const numberOf = (path: WalkedStep['path']) => numberOfStep(path).replace(/\.fallback.*/, '');
  const ofSteps = walkTask(task).map(({ step, path }) => step.warning && `Step ${numberOf(path)}: ${step.warning}`);
  const ofPlaceholders = placeholderFaults(task).map(
    ({ path, message }) => `${lineOf(path)}Step ${numberOf(path)}: ${message}`,
  );
  const criteria = task.successCriteria && 'The success criteria are checked only in runs that can ask Claude';
  return [...ofSteps, ...ofPlaceholders, uncheckedEnding(task.steps), criteria].filter((it): it is string =>
    Boolean(it),
  );
}
