// What a task would lose if a new analysis took its place.
import { behaviourOf } from '@reprise/engine/evolve/edit';
import { describeStep } from '@reprise/engine/replay/actions/table';
import type { Step, TaskDraft } from '@reprise/schema';
import type { EarlierTask } from './earlier-task.ts';

const hasLike = (steps: Step[], step: Step): boolean => {
  const behaviour = behaviourOf([step]);
  return steps.some((it) => it.action === step.action && behaviourOf([it]) === behaviour);
};

function lostStepEdits(current: Step[], analyzed: Step[], next: Step[]): string[] {
  const [analyzedById, currentIds] = [new Map(analyzed.map((it) => [it.id, it])), new Set(current.map((it) => it.id))];
  if (behaviourOf(current) === behaviourOf(next) && current.every((it, i) => it.description === next[i]?.description))
    return [];
  const edited = current.flatMap((step, i) => {
    const [original, name] = [analyzedById.get(step.id), `step ${i + 1} (${describeStep(step)})`];
    if (!original) return `${name}, which was added`;
    if (behaviourOf([original]) !== behaviourOf([step]) && !hasLike(next, step)) return `the change to ${name}`;
    return step.description === original.description || step.description === describeStep(step)
      ? []
      : `the description of ${name}`;
  });
  const removed = analyzed
    .filter(({ id }) => !currentIds.has(id))
    .map((it) => `the removal of a step (${describeStep(it)})`);
  const orderOf = (steps: Step[]) =>
    steps.flatMap(({ id }) => (analyzedById.has(id) && currentIds.has(id) ? id : [])).join();
  return [...edited, ...removed, ...(orderOf(current) === orderOf(analyzed) ? [] : ['the new order of the steps'])];
}

/** A parameter whose recorded value has only got another name is not lost. */
function lostParams({ current, recordedValues }: EarlierTask, { params = {} }: TaskDraft): string[] {
  const values = Object.values(params).flatMap((it) => it.default ?? []);
  return Object.keys(current.params ?? {})
    .filter((name) => !Object.hasOwn(params, name) && !values.includes(recordedValues.get(name) ?? ''))
    .map((name) => `the parameter ${name}`);
}

/** Notes and fresh pictures do not count as edits. */
export const lossesOf = (earlier: EarlierTask, next: TaskDraft): string[] => [
  ...lostStepEdits(earlier.current.steps, earlier.analyzed.steps, next.steps),
  ...lostParams(earlier, next),
];
