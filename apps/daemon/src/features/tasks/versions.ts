// Makes a task's versions from drafts. Nothing here touches the database, so a large task's can be made in another process.
import { randomUUID } from 'node:crypto';
import { hasFormat2Fields } from '@reprise/engine/replay/values/format-fields';
import { migrateFromFormat1 } from '@reprise/engine/replay/values/placeholders';
import { warningsOf } from '@reprise/engine/replay/warnings';
import { FORMAT_VERSION, type Task, type TaskDraft, type TaskInput } from '@reprise/schema';
import { completeTask } from './complete-steps.ts';
import { diffTasks } from './diff.ts';
import { draftOf } from './draft.ts';

/** A version that is ready to be stored. */
export interface NewVersion {
  task: Task;
  /** From the version before it. It is empty for the first. */
  diff: string;
}

export const withWarnings = (task: Omit<Task, 'warnings'>): Task => ({ ...task, warnings: warningsOf(task) });

export function firstVersion(draft: TaskDraft, recordingId: string | null = null): NewVersion {
  const now = new Date().toISOString();
  const added = { version: 1, formatVersion: FORMAT_VERSION, recordingId, createdAt: now, updatedAt: now };
  const { steps, finally: cleanUp, ...written } = completeTask(draftOf(draft));
  return { task: withWarnings({ id: randomUUID(), ...written, ...added, steps, finally: cleanUp }), diff: '' };
}

/** Of a task that a caller sent, who may have fetched it from a release with format 1. */
export function firstVersionOfInput(input: TaskInput): NewVersion {
  const draft = input.formatVersion === 1 && !hasFormat2Fields(input) ? migrateFromFormat1(input) : input;
  return firstVersion(draft, input.recordingId);
}

/** It is `undefined` if the draft changes nothing. */
export function nextVersion(current: Task, draft: TaskDraft): NewVersion | undefined {
  const written = completeTask(draftOf(draft), current);
  const diff = diffTasks(current, written);
  if (!diff) return undefined;
  const added = { version: current.version + 1, formatVersion: FORMAT_VERSION, updatedAt: new Date().toISOString() };
  return { task: withWarnings({ ...current, ...written, ...added }), diff };
}
