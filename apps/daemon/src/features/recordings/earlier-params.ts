// Carries the parameters of a task over to a new analysis of its recording.
import type { Param, TaskDraft } from '@reprise/schema';
import type { EarlierTask } from './earlier-task.ts';

type Values = Record<string, string>;

/** The recorded values of the task's parameters, but for those whose name or value is `given` anew. */
export const earlierValues = ({ recordedValues }: EarlierTask, given: Values): Values =>
  Object.fromEntries(
    [...recordedValues].filter(([name, value]) => !Object.hasOwn(given, name) && !Object.values(given).includes(value)),
  );

/** The parameters of a new analysis, with the settings that those of the same name have in the task. */
export function withEarlierSettings(
  { params = {} }: TaskDraft,
  current: TaskDraft,
  given: Values,
): Record<string, Param> {
  return Object.fromEntries(
    Object.entries(params).map(([name, param]) => {
      const earlier = current.params?.[name];
      const isNewValue = Object.hasOwn(given, name) && !earlier?.secret;
      if (!earlier || param.secret) return [name, { description: earlier?.description, ...param }];
      return [name, isNewValue ? { ...earlier, default: param.default } : earlier];
    }),
  );
}
