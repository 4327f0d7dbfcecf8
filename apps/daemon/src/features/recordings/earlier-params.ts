// Carries the parameters of a task over to a new analysis of its recording.
import { asWord } from '@reprise/engine/text/patterns';
import { type Param, paramsIn, type TaskDraft, walkTask } from '@reprise/schema';
import type { EarlierTask } from './earlier-task.ts';

type Values = Record<string, string>;

/** The recorded values of the task's parameters, but for those whose name or value is `given` anew. */
export const earlierValues = ({ recordedValues }: Pick<EarlierTask, 'recordedValues'>, given: Values): Values =>
  Object.fromEntries(
    [...recordedValues].filter(([name, value]) => !Object.hasOwn(given, name) && !Object.values(given).includes(value)),
  );

/** The frames whose typed text an earlier analysis left as it was, although it holds one of the values. */
export const literalFrames = (analyzed: TaskDraft, values: Values): number[] =>
  walkTask(analyzed).flatMap(({ step }) => {
    const text = step.action === 'type' && !paramsIn(step.text).length ? step.text : '';
    const holdsValue = Object.values(values).some((value) => new RegExp(asWord(value), 'u').test(text));
    return holdsValue ? (step.frames ?? []) : [];
  });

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
      if (!earlier || param.secret) return [name, { ...param, description: earlier?.description ?? param.description }];
      return [name, isNewValue ? { ...earlier, default: param.default } : earlier];
    }),
  );
}
