// The steps of a task at every depth. The schema package has such a walk too, but it would bring zod into the page.
import type { Step, TaskDraft } from '@reprise/schema';

type Body = Pick<TaskDraft, 'steps' | 'finally'>;
export type ListName = 'steps' | 'else' | 'fallback';

export interface NumberedStep {
  step: Step;
  /** As a person counts it: `2`, `2.1`, `2.else.1` or `finally.1`. */
  number: string;
}

export function listsIn(step: Step): [ListName, Step[]][] {
  const lists = step as Partial<Record<ListName, Step[]>>;
  return (['steps', 'else', 'fallback'] as const).flatMap((name) => (lists[name] ? [[name, lists[name]]] : []));
}

/** What the numbers of the steps in one of a step's lists begin with. */
export const prefixOf = (number: string, list: ListName): string =>
  list === 'steps' ? `${number}.` : `${number}.${list}.`;

function numbered(steps: Step[], prefix: string): NumberedStep[] {
  return steps.flatMap((step, i) => {
    const number = `${prefix}${i + 1}`;
    return [{ step, number }, ...listsIn(step).flatMap(([name, inner]) => numbered(inner, prefixOf(number, name)))];
  });
}

export const numberedSteps = (task: Body): NumberedStep[] => [
  ...numbered(task.steps, ''),
  ...numbered(task.finally ?? [], 'finally.'),
];

export const findStep = (task: Body, id: string | undefined): NumberedStep | undefined =>
  numberedSteps(task).find(({ step }) => step.id === id);

/** A copy of the task in which this step takes the place of the one with its id. */
export function withStep<Task extends Body>(task: Task, changed: Step): Task {
  const replaceIn = (steps: Step[]): Step[] =>
    steps.map((step) =>
      step.id === changed.id
        ? changed
        : { ...step, ...Object.fromEntries(listsIn(step).map(([name, inner]) => [name, replaceIn(inner)])) },
    );
  return { ...task, steps: replaceIn(task.steps), finally: task.finally && replaceIn(task.finally) };
}
