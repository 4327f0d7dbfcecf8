import { randomBytes } from 'node:crypto';
import { chordFault } from '@reprise/engine/desktop/keyboard/chord';
import { describeStep } from '@reprise/engine/replay/actions/table';
import { mapSteps, type Step, type TaskBody, type WalkedStep, walkSteps, walkTask } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import { explainFault } from '../../http/validation.ts';
import { canonicalJson } from '../../system/canonical-json.ts';

/** The same for two steps that differ at most in their id, description and note. */
const contentKey = (step: Step): string =>
  canonicalJson(mapSteps([step], (it) => ({ ...it, id: undefined, description: undefined, note: undefined })));

const generatedDescription = (step: Step): string => describeStep({ ...step, description: undefined });

/** The words of a script that stands for UI steps were written for its source, and not by a person. */
function describesOtherScript(step: Step, old: Step | undefined): boolean {
  if (step.action !== 'script' || old?.action !== 'script' || !old.fallback || step.description !== old.description)
    return false;
  return (
    canonicalJson([step.run, step.args ?? [], step.cwd ?? '']) !==
    canonicalJson([old.run, old.args ?? [], old.cwd ?? ''])
  );
}

function checkKeys(steps: WalkedStep[]): void {
  for (const { step, path } of steps) {
    const fault = step.action === 'key' ? chordFault(step.keys) : undefined;
    if (fault) throw new ApiError('invalid_request', explainFault({ path: [...path, 'keys'], message: fault }));
  }
}

/**
 * Gives each step an id and a description. A step without an id gets that of an equal step in
 * `earlier`, the task's last version. A description that the daemon generated is generated again, so that it still
 * fits an edited step, while one that a person wrote is kept.
 */
export function completeSteps(steps: Step[], earlier: Step[] = []): Step[] {
  const takenIds = new Set(walkSteps(steps).map(({ step }) => step.id));
  const earlierById = new Map(walkSteps(earlier).map(({ step }) => [step.id, step]));
  const earlierByWords = new Map([...earlierById.values()].map((step) => [step.description, step]));
  const freeIds = new Map<string, string[]>();
  for (const [id, step] of earlierById) {
    if (id && !takenIds.has(id)) freeIds.set(contentKey(step), [...(freeIds.get(contentKey(step)) ?? []), id]);
  }

  return mapSteps(steps, (step) => {
    const id = step.id ?? freeIds.get(contentKey(step))?.shift() ?? randomBytes(5).toString('hex');
    // An edited step that has lost its id is still known by its words.
    const old = earlierById.get(id) ?? (step.id ? undefined : earlierByWords.get(step.description));
    const isWrittenByPerson =
      step.description && !(old && step.description === generatedDescription(old)) && !describesOtherScript(step, old);
    const description = isWrittenByPerson ? step.description : generatedDescription(step);
    // These three are spread first as well as last, so that they come first in the task's YAML.
    const head = { action: step.action, id, description };
    return { ...head, ...step, ...head } as Step;
  });
}

/** Checks and completes a task's steps, and those of its `finally`. */
export function completeTask<T extends TaskBody>(task: T, earlier?: TaskBody): T {
  checkKeys(walkTask(task));
  const allOf = (it?: TaskBody) => [...(it?.steps ?? []), ...(it?.finally ?? [])];
  const steps = completeSteps(allOf(task), allOf(earlier));
  return { ...task, steps: steps.slice(0, task.steps.length), finally: task.finally && steps.slice(task.steps.length) };
}
