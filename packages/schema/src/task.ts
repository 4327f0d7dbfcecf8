import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Param } from './param.ts';
import { ParamName } from './param-name.ts';
import { Steps } from './step.ts';
import { faultsOf } from './task-faults.ts';

export const FORMAT_VERSION = 2;

export const NEWER_FORMAT = `it was made by a newer release of Reprise. This one knows formats up to ${FORMAT_VERSION}`;

export const Evolution = z.enum(['propose', 'auto', 'off']);
export type Evolution = z.infer<typeof Evolution>;

export const TaskName = z.string().trim().min(1).max(LIMITS.nameLength);

const written = {
  name: TaskName,
  description: z.string().max(LIMITS.textLength).optional(),
  successCriteria: z.string().max(LIMITS.textLength).optional(),
  params: z.record(ParamName, Param).optional(),
  evolution: Evolution.optional().describe('`propose` by default'),
  timeoutMs: z.int().min(1).max(LIMITS.taskTimeoutMs).optional().describe('For all of `steps`'),
  steps: Steps,
  finally: Steps.optional().describe(
    "Done after a pass, a failure or a timeout, but not after a cancel or a person's stop",
  ),
  artifacts: z
    .array(z.string().min(1).max(4096))
    .max(100)
    .optional()
    .describe('Patterns of files, such as `~/Downloads/*.csv`. Those written during a run are kept with it'),
};

const added = {
  id: z.string(),
  version: z.int(),
  formatVersion: z.int().min(1).max(FORMAT_VERSION, NEWER_FORMAT),
  recordingId: z.string().nullable(),
  warnings: z.array(z.string()).describe('What a run of it will not be able to check, or to find surely'),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
};

/** What a person writes, or an analysis makes. */
export const TaskDraft = z.strictObject(written);
export type TaskDraft = z.infer<typeof TaskDraft>;

/** A stored task: every step has an `id` and a `description`. */
export const Task = z.object({ ...written, ...added }).meta({ id: 'Task' });
export type Task = z.infer<typeof Task>;

/** A task as the API accepts it. One that was fetched may be sent back as it is. */
export const TaskInput = z
  .strictObject({ ...written, ...z.object(added).partial().shape, analysis: z.unknown().optional() })
  .superRefine((task, context) => {
    for (const fault of faultsOf(task)) context.addIssue({ code: 'custom', ...fault });
  })
  .meta({ id: 'WrittenTask' });
export type TaskInput = z.infer<typeof TaskInput>;
