import type { TaskDraft } from '@reprise/schema';
import { stringify } from 'yaml';

/** The fields of a task that a person writes, without those that the daemon adds, in a fixed order. */
export const draftOf = ({ name, description, successCriteria, evolution, params, steps }: TaskDraft): TaskDraft => ({
  name: name.normalize(),
  description,
  successCriteria,
  evolution: evolution ?? 'propose',
  params: params ?? {},
  steps,
});

export const toYaml = (value: unknown): string => stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 });
