import { TaskDraft } from '@reprise/schema';
import { z } from 'zod';

/** What an editor needs to complete and check a task file. */
export function taskJsonSchema(): object {
  const file = TaskDraft.extend({
    evidence: z.string().optional().describe('The folder, beside this file, that has what was recorded of its steps'),
    formatVersion: z.int().optional(),
  });
  return z.toJSONSchema(file.meta({ title: 'A task of Reprise' }), {
    io: 'input',
    target: 'draft-7',
    // Editors run patterns without Unicode classes, and would refuse every name.
    override({ jsonSchema }) {
      if (jsonSchema.pattern?.includes('\\p{')) delete jsonSchema.pattern;
    },
  });
}
