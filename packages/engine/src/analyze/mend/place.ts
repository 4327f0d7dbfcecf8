// The steps of a task that `into` names.

import {
  type Into,
  mapInnerSteps,
  numberOfStep,
  type Step,
  type StepOf,
  type TaskBody,
  walkTask,
} from '@reprise/schema';
import { AnalysisError } from '../error.ts';

export interface Place {
  /** The list that holds them. */
  list: Step[];
  start: number;
  replaced: Step[];
  /** All steps that are written before them, at every depth. */
  before: Step[];
  /** The innermost loop over rows around them. */
  loop?: StepOf<'each'>;
}

function find(task: TaskBody, wanted: string) {
  const walked = walkTask(task);
  const at = walked.findIndex(({ path }) => numberOfStep(path) === wanted);
  const path = walked[at]?.path;
  if (!path) return undefined;
  const list = path.slice(0, -1).reduce<unknown>((it, key) => (it as Record<string, unknown>)[key], task) as Step[];
  const around = walked.filter((it) => it.path.length < path.length && it.path.every((key, i) => key === path[i]));
  const loop = around.map(({ step }) => step).findLast((step) => step.action === 'each');
  return { list, index: Number(path.at(-1)), before: walked.slice(0, at).map(({ step }) => step), loop };
}

export function placeOf(task: TaskBody, { from, to, only }: Into): Place {
  const missing = (field: string, number: unknown) =>
    new AnalysisError(`into.${field}: the task has no step ${number}`);
  const first = find(task, `${from}`);
  if (!first) {
    const last =
      !to &&
      !only &&
      find(
        task,
        `${from}`.replace(/\d+$/, (number) => `${Number(number) - 1}`),
      );
    if (!last) throw missing('from', from);
    const ending = walkTask({ steps: last.list.slice(-1) }).map(({ step }) => step);
    return { ...last, start: last.list.length, replaced: [], before: [...last.before, ...ending] };
  }
  const end = to ?? (only && from);
  const last = end === undefined ? undefined : find(task, `${end}`);
  if (end !== undefined && !last) throw missing('to', end);
  if (last && (last.list !== first.list || last.index < first.index))
    throw new AnalysisError(`into.to: step ${to} does not follow step ${from} in the same list of steps`);
  if (only && last?.index !== first.index) throw new AnalysisError('into.only mends one step, so it takes no `to`');
  return { ...first, start: first.index, replaced: last ? first.list.slice(first.index, last.index + 1) : [] };
}

/** The task with `steps` at the place. */
export function withStepsAt<T extends TaskBody>(task: T, { list, start, replaced }: Place, steps: Step[]): T {
  const edit = (it: Step[]): Step[] =>
    it === list ? it.toSpliced(start, replaced.length, ...steps) : it.map((step) => mapInnerSteps(step, edit));
  return { ...task, steps: edit(task.steps), finally: task.finally && edit(task.finally) };
}
