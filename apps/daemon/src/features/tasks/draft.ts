import { randomBytes } from 'node:crypto';
import { chordFault } from '@reprise/engine/desktop/keyboard/chord';
import { describeStep } from '@reprise/engine/replay/actions/table';
import type { Step, TaskDraft } from '@reprise/schema';
import { structuredPatch } from 'diff';
import { stringify } from 'yaml';
import { ApiError } from '../../http/problems.ts';

/** Only what a person writes, in a fixed order. */
export const draftOf = ({ name, description, successCriteria, evolution, params, steps }: TaskDraft): TaskDraft => ({
  name: name.normalize(),
  description,
  successCriteria,
  evolution: evolution ?? 'propose',
  params: params ?? {},
  steps,
});

export const toYaml = (value: unknown): string => stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 });

export const withFallbacks = (steps: Step[]): Step[] =>
  steps.flatMap((step) => [step, ...(step.action === 'script' ? (step.fallback ?? []) : [])]);

const sortedKeys = (_key: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same text for equal values, in whatever order their fields were written. */
export const canonical = (value: unknown): string => JSON.stringify(value, sortedKeys);

const behaviourOf = (step: Step): string =>
  canonical({ ...step, id: undefined, description: undefined, note: undefined });

/**
 * Checks the steps and gives each an id and a description. A step that comes without an id keeps the one that it had
 * in `earlier`, and a description that the daemon wrote follows the step when that is edited.
 */
export function completeSteps(steps: Step[], earlier: Step[] = []): Step[] {
  const taken = new Set(withFallbacks(steps).map(({ id }) => id));
  const before = new Map(withFallbacks(earlier).map((step) => [step.id, step]));
  const freeIds = new Map<string, string[]>();
  for (const [id, step] of before) {
    if (id && !taken.has(id)) freeIds.set(behaviourOf(step), [...(freeIds.get(behaviourOf(step)) ?? []), id]);
  }
  const describe = (step: Step) => describeStep({ ...step, description: undefined });

  function complete<S extends Step>(step: S, path: string): S {
    const fault = step.action === 'key' ? chordFault(step.keys) : undefined;
    if (fault) throw new ApiError('invalid_request', `${path}.keys: ${fault}`);
    const id = step.id ?? freeIds.get(behaviourOf(step))?.shift() ?? randomBytes(5).toString('hex');
    const old = before.get(id);
    const own = step.description && !(old && step.description === describe(old));
    const fallback = step.action === 'script' && step.fallback?.map((it, i) => complete(it, `${path}.fallback[${i}]`));
    const head = { action: step.action, id, description: own ? step.description : describe(step) };
    return { ...head, ...step, ...head, ...(fallback && { fallback }) };
  }
  return steps.map((step, i) => complete(step, `steps[${i}]`));
}

/** A unified diff of two versions as YAML. It is empty if they are the same. */
export function diffTasks(before: TaskDraft, after: TaskDraft): string {
  if (canonical(draftOf(before)) === canonical(draftOf(after))) return '';
  return diffLines(toYaml(draftOf(before)), toYaml(draftOf(after)));
}

export function diffLines(before: string, after: string): string {
  const patch = structuredPatch('', '', before, after, '', '', { timeout: 1000 });
  if (!patch) return '@@ too many changes to list @@';
  return patch.hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .join('\n');
}
