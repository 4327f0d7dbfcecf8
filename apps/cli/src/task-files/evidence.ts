// Parts a task into what a person reads and edits, and the evidence that only Reprise needs; and joins the two again.
import { isDeepStrictEqual } from 'node:util';
import { describeStep } from '@reprise/engine/replay/actions/table';
import { mapTask, type Step, type TaskDraft } from '@reprise/schema';
import { z } from 'zod';

const RECORDED_FIELDS = ['effect', 'frames', 'warning', 'learned', 'tookMs'];
const WORDS_OF_TARGET = ['role', 'name', 'label', 'near', 'column', 'table', 'tableOfTwo', 'colour', 'question'];
/** These show the control as it was called when it was recorded. */
const PICTURES_OF_TARGET = ['image', 'box', 'dom', 'placeholder'];
const STEP_LISTS = ['steps', 'else', 'fallback', 'finally'];

const Fields = z.record(z.string(), z.unknown());
type Fields = z.infer<typeof Fields>;

export const Evidence = z.object({
  /** The home folder of the user who exported it. */
  home: z.string().optional(),
  /** By the id of each step. A target is here whole, so that an edit of its words is noticed. */
  steps: z.record(z.string(), Fields),
});
export type Evidence = z.infer<typeof Evidence>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const only = (fields: Fields, names: string[]): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => names.includes(name)));
const without = (fields: Fields, names: string[]): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));

function partStep({ id, description, ...step }: Step): { short: Fields; recorded: Fields } {
  const fields: Fields = step;
  const recorded = only(fields, RECORDED_FIELDS);
  for (const name of ['window', 'toWindow']) {
    const window = fields[name];
    // Where a window is all that a step is about, it has to be seen.
    if (
      isFields(window) &&
      window.key !== undefined &&
      Object.keys(without(fields, ['action', name, 'as', 'absent', ...RECORDED_FIELDS])).length
    )
      recorded[name] = window;
  }
  const short = without(fields, Object.keys(recorded));
  for (const name of ['target', 'to']) {
    const target = fields[name];
    if (!isFields(target) || !(target.ancestors || target.box || target.image)) continue;
    [recorded[name], short[name]] = [target, only(target, WORDS_OF_TARGET)];
  }
  if (description !== describeStep(step as Step)) short.description = description;
  return { short: Object.keys(recorded).length ? { ...short, id } : short, recorded };
}

export function partEvidence(task: TaskDraft): { short: TaskDraft; steps: Evidence['steps'] } {
  const steps: Evidence['steps'] = {};
  const short = mapTask(task, (step) => {
    const parts = partStep(step);
    if (step.id && parts.short.id) steps[step.id] = { action: step.action, ...parts.recorded };
    return parts.short as Step;
  });
  return { short, steps };
}

function joinTarget(written: unknown, recorded: unknown): unknown {
  if (!isFields(written) || !isFields(recorded)) return written;
  const isSameControl = isDeepStrictEqual(
    only(written, ['role', 'name', 'label']),
    only(recorded, ['role', 'name', 'label']),
  );
  // Its place among its twins was counted for the recorded words, so it would contradict a `near` that was added.
  const hasSameWords = isDeepStrictEqual(only(written, WORDS_OF_TARGET), only(recorded, WORDS_OF_TARGET));
  const outdated = [...(isSameControl ? [] : PICTURES_OF_TARGET), ...(hasSameWords ? [] : ['order'])];
  return { ...without(recorded, [...WORDS_OF_TARGET, ...outdated]), ...written };
}

/** Takes a task or a step as it was parsed, before it is checked, and keeps each step in its place for the sake of line numbers. */
export function joinEvidence(written: unknown, evidence: Evidence): unknown {
  if (!isFields(written)) return written;
  const known = Object.hasOwn(evidence.steps, String(written.id)) ? evidence.steps[String(written.id)] : undefined;
  const recorded = known && known.action === written.action ? known : {};
  const joined = { ...without(recorded, ['target', 'to']), ...written };
  for (const name of ['target', 'to']) if (name in written) joined[name] = joinTarget(written[name], recorded[name]);
  for (const name of STEP_LISTS) {
    const steps = written[name];
    if (Array.isArray(steps)) joined[name] = steps.map((step) => joinEvidence(step, evidence));
  }
  return joined;
}
