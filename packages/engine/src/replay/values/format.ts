import { isPlainName, mapTemplates, paramsIn, type Step, type TaskDraft, walkTask } from '@reprise/schema';
import { hasFormat2Fields } from './format-fields.ts';
import { withOnlyPlaceholders } from './placeholders.ts';

function hasExpression(step: Step): boolean {
  let found = false;
  mapTemplates(step, (template) => {
    found ||= !paramsIn(template).every(isPlainName);
    return template;
  });
  return found;
}

/** Whether a task uses anything that format 1 lacks. One that does not is run just as that format ran it. */
export const needsFormat2 = (task: TaskDraft): boolean =>
  hasFormat2Fields(task) || walkTask(withOnlyPlaceholders(task)).some(({ step }) => hasExpression(step));
