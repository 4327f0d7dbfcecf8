import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { ParamName } from './param-name.ts';
import { Evolution, Task, TaskDraft, TaskName } from './task.ts';
import { Usage } from './usage.ts';

export const RecordingRequest = z
  .strictObject({
    name: TaskName.optional(),
    from: z
      .enum(['anyone', 'agents'])
      .optional()
      .describe("`agents` records only own pointers, and none of the person's input"),
    terminalPids: z
      .array(z.int().min(1))
      .max(100)
      .optional()
      .describe(
        'The processes of the terminal that will stop the recording; the way back to it is left out, and the recording ends with the first one listed',
      ),
  })
  .meta({ id: 'RecordingRequest' });
export type RecordingRequest = z.infer<typeof RecordingRequest>;

export const Recording = z
  .object({
    id: z.string(),
    name: z.string().nullable(),
    status: z.enum(['recording', 'stopped', 'interrupted']),
    frameCount: z.int().describe('The frames that are on disk'),
    warnings: z.array(z.string()),
    error: z.string().nullable().describe('What interrupted it'),
    createdAt: z.iso.datetime(),
    endedAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'Recording' });
export type Recording = z.infer<typeof Recording>;

export const AnalyzeRequest = z
  .strictObject({
    name: TaskName.optional(),
    description: z.string().max(LIMITS.textLength).optional(),
    successCriteria: z.string().max(LIMITS.textLength).optional(),
    params: z
      .record(ParamName, z.string().min(1).max(LIMITS.paramLength))
      .optional()
      .describe(
        'Typed values to turn into parameters, by name. A task that is analyzed again also keeps those that it has',
      ),
    evolution: Evolution.optional(),
    claude: z.boolean().optional().describe('On when there is a key'),
    replace: z.boolean().optional().describe('`false` refuses to save a version that has `analysis.losses`'),
    save: z.boolean().default(true).describe('`false` gives a preview'),
  })
  .meta({ id: 'AnalyzeRequest' });
export type AnalyzeRequest = z.infer<typeof AnalyzeRequest>;

export const Analysis = z
  .object({
    warnings: z.array(z.string()),
    losses: z.array(z.string()).optional().describe('The edits and parameters of the earlier task that this one lacks'),
    skipped: z.string().optional().describe('Why Claude was not asked'),
    usage: Usage.optional(),
    changes: z.string().optional().describe('What Claude changed: a unified diff against the task that the rules made'),
  })
  .meta({ id: 'Analysis' });
export type Analysis = z.infer<typeof Analysis>;

export const AnalyzedTask = Task.extend({ analysis: Analysis }).meta({ id: 'AnalyzedTask' });
export type AnalyzedTask = z.infer<typeof AnalyzedTask>;

export const TaskPreview = TaskDraft.extend({
  id: z.string().optional().describe('The task of an earlier analysis, which this one would replace'),
  recordingId: z.string(),
  analysis: Analysis,
})
  .describe('Save it as it is with `POST /tasks` or, if it has an `id`, with `PUT`')
  .meta({ id: 'TaskPreview' });
export type TaskPreview = z.infer<typeof TaskPreview>;
