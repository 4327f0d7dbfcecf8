import type { TaskDraft } from '@reprise/schema';
import { structuredPatch } from 'diff';
import { canonicalJson } from '../../system/canonical-json.ts';
import { draftOf, toYaml } from './draft.ts';

export const isSameDraft = (a: TaskDraft, b: TaskDraft): boolean =>
  canonicalJson(draftOf(a)) === canonicalJson(draftOf(b));

/** A unified diff of two versions as YAML. It is empty if they are the same. */
export function diffTasks(before: TaskDraft, after: TaskDraft): string {
  if (isSameDraft(before, after)) return '';
  return diffLines(toYaml(draftOf(before)), toYaml(draftOf(after)));
}

export function diffLines(before: string, after: string): string {
  const patch = structuredPatch('', '', before, after, '', '', { timeout: 1000 });
  if (!patch) return '@@ too many changes to list @@';
  return patch.hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .join('\n');
}
