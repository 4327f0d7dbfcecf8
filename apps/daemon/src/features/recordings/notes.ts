import { behaviourOf } from '@reprise/engine/evolve/edit';
import { mapSteps, type Step, walkSteps, withoutScripts } from '@reprise/schema';

/**
 * Copies a person's notes from an earlier analysis to the new steps that come from the same frames. A script's note
 * goes to the last of the steps that it replaced, and the note of a step without frames to one that does the same.
 */
export function keepNotes(steps: Step[], earlier: Step[]): Step[] {
  const notes = new Map<Step, string[]>();
  const all = walkSteps(steps).map(({ step }) => step);
  for (const { step: old } of walkSteps(earlier)) {
    const frames = withoutScripts([old]).at(-1)?.frames;
    const same = all.filter((step) =>
      frames ? frames.some((it) => step.frames?.includes(it)) : behaviourOf([step]) === behaviourOf([old]),
    );
    const successor = same.find(({ action }) => action === old.action) ?? same.at(-1);
    if (successor && old.note) notes.set(successor, [...(notes.get(successor) ?? []), old.note]);
  }
  return mapSteps(steps, (step) => ({ ...step, note: step.note ?? notes.get(step)?.join(' ') }));
}
