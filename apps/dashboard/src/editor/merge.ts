// Carries an edit of a task's YAML over to a newer version of that task.
import { applyPatch, structuredPatch } from 'diff';

const STAMPS = [/^version: .*$/m, /^updatedAt: .*$/m];

export const versionOf = (yaml: string): string | undefined => /^version: (\d+)/m.exec(yaml)?.[1];

/** The text with the version and the time of `newest`, so that the daemon takes it for an edit of that. */
export const withVersionOf = (newest: string, text: string): string =>
  STAMPS.reduce((result, stamp) => result.replace(stamp, (own) => stamp.exec(newest)?.[0] ?? own), text);

const patchBetween = (from: string, to: string, context: number) =>
  structuredPatch('', '', from, to, undefined, undefined, { context });

export const changesBetween = (base: string, newest: string): string =>
  patchBetween(withVersionOf(newest, base), newest, 3)
    .hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines])
    .join('\n');

/** Undefined if both changed the same lines, or lines next to each other. */
export function mergeEdit(base: string, edited: string, newest: string): string | undefined {
  const original = withVersionOf(newest, base);
  const [mine, theirs] = [patchBetween(original, withVersionOf(newest, edited), 0), patchBetween(original, newest, 0)];
  const hunks = [...mine.hunks, ...theirs.hunks].sort((a, b) => a.oldStart - b.oldStart);
  const touches = hunks.some(
    ({ oldStart, oldLines }, i) => oldStart + oldLines >= (hunks[i + 1]?.oldStart ?? Infinity),
  );
  // Both sets of changes go onto the text that they were made from, where their line numbers are exact.
  return (!touches && applyPatch(original, { ...mine, hunks })) || undefined;
}
