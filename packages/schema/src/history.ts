import { z } from 'zod';
import { RunOptions, RunStatus } from './run.ts';
import { Task } from './task.ts';

/** A task in a list: no steps, but how it has been doing. */
export const TaskSummary = Task.omit({ steps: true, finally: true, warnings: true })
  .extend({
    stepCount: z.int(),
    runCount: z.int(),
    lastRun: z
      .object({
        id: z.string(),
        status: RunStatus,
        createdAt: z.iso.datetime(),
        options: RunOptions.pick({ dryRun: true, from: true, to: true, round: true }),
      })
      .nullable(),
  })
  .meta({ id: 'TaskSummary' });
export type TaskSummary = z.infer<typeof TaskSummary>;

export const TaskVersion = z
  .object({
    version: z.int(),
    createdAt: z.iso.datetime(),
    reason: z.string(),
    createdBy: z.string().nullable().describe("The token's name; null where Reprise made it by itself"),
    diff: z.string().describe("A unified diff of the task's YAML against the version before; empty for the first"),
  })
  .meta({ id: 'TaskVersion' });
export type TaskVersion = z.infer<typeof TaskVersion>;
