// What a run of a task will not be able to check.

import type { Step, TaskDraft } from '@reprise/schema';
import { walkSteps } from '@reprise/schema';
import { actionOf } from './actions/table.ts';

export const UNCHECKED_CRITERIA =
  'Nobody checked the success criteria: only Claude does, and it gave no verdict. Add an expect step';

/** A warning, if the task ends with an input whose result nothing looks at. Typing is read back, and a script has its status. */
export function uncheckedEnding(steps: Step[]): string | undefined {
  const last = steps.findLastIndex((step) => ['input', 'script'].includes(actionOf(step).kind));
  const step = steps[last];
  if (!step || step.action === 'type' || step.action === 'script') return undefined;
  if (steps.slice(last + 1).some((it) => it.action === 'read' || actionOf(it).kind === 'check')) return undefined;
  const { state, clipboard, chosen } = ('effect' in step && step.effect) || {};
  if (state?.checked !== undefined || clipboard || chosen) return undefined;
  return 'Nothing checks what the last step achieved, so a run can pass although the app refused it. Add an expect step';
}

/** They follow the task through every edit, because they are worked out from its steps. */
export function warningsOf({ steps, successCriteria }: Pick<TaskDraft, 'steps' | 'successCriteria'>): string[] {
  const ofSteps = steps.flatMap((step, i) =>
    walkSteps([step]).flatMap(({ step: { warning } }) => (warning ? [`Step ${i + 1}: ${warning}`] : [])),
  );
  const criteria = successCriteria && 'The success criteria are checked only in runs that can ask Claude';
  return [...ofSteps, uncheckedEnding(steps), criteria].filter((it): it is string => Boolean(it));
}
