import { z } from 'zod';
import { ImageId } from './evidence.ts';
import { TaskInput } from './task.ts';

/** A task with its images, as one file. */
export const SharedTask = z
  .strictObject({
    reprise: z.literal(1).describe("The file's format"),
    task: TaskInput.describe('Paths under the home folder start with `~`'),
    images: z.record(ImageId, z.base64()).describe('The PNG of each image id'),
  })
  .meta({ id: 'SharedTask' });
export type SharedTask = z.infer<typeof SharedTask>;
