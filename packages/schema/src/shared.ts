import { z } from 'zod';
import { ImageId } from './evidence.ts';
import { NEWER_FORMAT, Task, TaskDraft, TaskInput } from './task.ts';

/** A task with its images, as one file. */
export const SharedTask = z
  .strictObject({
    reprise: z.literal([1, 2], `this is no format of a task, or ${NEWER_FORMAT}`).describe("The file's format"),
    home: z
      .string()
      .max(4096)
      .regex(/^(\/.*)?$/)
      .optional()
      .describe("Paths under this folder move under the importing user's home"),
    task: TaskInput,
    called: z.array(TaskInput).max(1000).optional().describe('The tasks that it calls, and that those call'),
    images: z.record(ImageId, z.base64()).describe('The PNG of each image id'),
  })
  .meta({ id: 'SharedTask' });
export type SharedTask = z.infer<typeof SharedTask>;

export const ImportedTask = z
  .object({
    ...Task.partial().shape,
    ...TaskDraft.shape,
    commands: z.array(z.string()).describe('The apps, scripts and terminal commands that a run would start'),
    called: z.array(z.string()).describe('The names of the tasks that come with it'),
    unchanged: z.boolean().describe('The daemon has just this task already'),
  })
  .meta({ id: 'ImportedTask' });
export type ImportedTask = z.infer<typeof ImportedTask>;
