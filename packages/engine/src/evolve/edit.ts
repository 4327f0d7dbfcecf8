import type { Step } from '@reprise/schema';
import { innerSteps, mapInnerSteps, mapSteps } from '@reprise/schema';

/** A run of a task's steps, and what is to stand in its place. */
export interface Edit {
  before: Step[];
  after: Step[];
}

/** An edit, and why it is proposed. */
export interface Change extends Edit {
  reason: string;
  /** An approval that was given in advance does not cover it. */
  needsPerson?: boolean;
}

const INCIDENTAL = new Set(['id', 'description', 'note', 'frames', 'image', 'box', 'point', 'area', 'fallback']);

/** The same for steps that do the same, whatever they are called and however their targets last looked. */
export const behaviourOf = (steps: Step[]): string =>
  JSON.stringify(steps, (_, value) => {
    if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
    const fields = Object.entries(value).filter(([name]) => !INCIDENTAL.has(name));
    return Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1)));
  });

/** The list, at any depth of a task's steps, that has the step with this id. The UI steps behind a script do not count. */
export function listHolding(steps: Step[], id: string | undefined): Step[] | undefined {
  if (steps.some((step) => step.id === id)) return steps;
  const lists = steps.flatMap((step) => (step.action === 'script' ? [] : innerSteps(step)));
  return lists.map(([, inner]) => listHolding(inner, id)).find(Boolean);
}

/** Where the run of steps starts in the list that holds it; -1 if it is gone, or no longer does the same. */
export function indexOfSteps(all: Step[], run: Step[]): number {
  const steps = listHolding(all, run[0]?.id) ?? [];
  const start = steps.findIndex(({ id }) => id === run[0]?.id);
  return start >= 0 && behaviourOf(steps.slice(start, start + run.length)) === behaviourOf(run) ? start : -1;
}

/** The edited steps. Those that the edit only moves keep the notes and evidence that they have gained since. */
export function applyEdit(steps: Step[], { before, after }: Edit): Step[] | undefined {
  const start = indexOfSteps(steps, before);
  if (start < 0) return undefined;
  if (listHolding(steps, before[0]?.id) !== steps)
    return steps.map((step) =>
      step.action === 'script' ? step : mapInnerSteps(step, (inner) => applyEdit(inner, { before, after }) ?? inner),
    );
  const current = steps.slice(start, start + before.length);
  const latest = (step: Step): Step => {
    const same = current.find(({ id }) => id === step.id);
    if (same && behaviourOf([same]) === behaviourOf([step])) return same;
    return { ...step, ...(same?.note && { note: same.note }) };
  };
  return steps.toSpliced(start, before.length, ...mapSteps(after, latest));
}
