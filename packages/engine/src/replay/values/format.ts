import { checksOf, isPlainName, mapTemplates, paramsIn, type Step, type TaskDraft, walkTask } from '@reprise/schema';
import { withOnlyPlaceholders } from './placeholders.ts';

const NEW_ACTIONS = new Set<Step['action']>(['if', 'each', 'repeat', 'break', 'call', 'set', 'close']);
const NEW_CHECK_FIELDS = ['value', 'http', 'sql', 'all', 'any', 'matches', 'above', 'below'] as const;

const hasNewFields = (step: Step): boolean =>
  NEW_ACTIONS.has(step.action) ||
  step.timeoutMs !== undefined ||
  (step.action === 'read' && (!step.target || step.format !== undefined)) ||
  (step.action === 'script' && step.as !== undefined) ||
  checksOf(step).some((check) => NEW_CHECK_FIELDS.some((field) => check[field] !== undefined));

function hasExpression(step: Step): boolean {
  let found = false;
  mapTemplates(step, (template) => {
    found ||= !paramsIn(template).every(isPlainName);
    return template;
  });
  return found;
}

/** Whether a task has a step or a field that format 1 lacks. */
export const hasFormat2Fields = (task: TaskDraft): boolean =>
  Boolean(task.finally || task.artifacts || task.timeoutMs) ||
  Object.values(task.params ?? {}).some(({ file }) => file) ||
  walkTask(task).some(({ step }) => hasNewFields(step));

/** Whether a task uses anything that format 1 lacks. One that does not is run just as that format ran it. */
export const needsFormat2 = (task: TaskDraft): boolean =>
  hasFormat2Fields(task) || walkTask(withOnlyPlaceholders(task)).some(({ step }) => hasExpression(step));
