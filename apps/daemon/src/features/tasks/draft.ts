import type { TaskDraft } from '@reprise/schema';
import { stringify } from 'yaml';

/** The fields of a task that a person writes, without those that the daemon adds, in a fixed order. */
export const draftOf = (task: TaskDraft): TaskDraft => ({
  name: task.name.normalize(),
  description: task.description,
  successCriteria: task.successCriteria,
  evolution: task.evolution ?? 'propose',
  params: task.params ?? {},
  timeoutMs: task.timeoutMs,
  steps: task.steps,
  finally: task.finally,
  artifacts: task.artifacts,
});

export const toYaml = (value: unknown): string => stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 });
