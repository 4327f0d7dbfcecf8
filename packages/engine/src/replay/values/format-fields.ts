import { checksOf, type Step, type TaskBody, type TaskDraft, walkTask } from '@reprise/schema';

const NEW_ACTIONS = new Set<Step['action']>(['if', 'each', 'repeat', 'break', 'call', 'set', 'close']);
const NEW_CHECK_FIELDS = ['value', 'http', 'sql', 'all', 'any', 'matches', 'above', 'below'] as const;

const hasNewFields = (step: Step): boolean =>
  NEW_ACTIONS.has(step.action) ||
  step.timeoutMs !== undefined ||
  (step.action === 'read' && (!step.target || step.format !== undefined)) ||
  (step.action === 'script' && step.as !== undefined) ||
  checksOf(step).some((check) => NEW_CHECK_FIELDS.some((field) => check[field] !== undefined));

/** Whether a task has a step or a field that format 1 lacks. */
export const hasFormat2Fields = (task: TaskBody & Pick<TaskDraft, 'artifacts' | 'timeoutMs'>): boolean =>
  Boolean(task.finally || task.artifacts || task.timeoutMs) ||
  Object.values(task.params ?? {}).some(({ file }) => file) ||
  walkTask(task).some(({ step }) => hasNewFields(step));
