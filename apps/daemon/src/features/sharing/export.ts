import type { SharedTask, Task } from '@reprise/schema';
import { draftOf } from '../tasks/draft.ts';
import { type ImageStore, imagesIn } from '../tasks/images.ts';

/** `auto` approves changes in advance, which each user must choose for themselves. So only `off` goes with a task. */
export const sharedEvolution = ({ evolution }: Pick<Task, 'evolution'>): 'off' | undefined =>
  evolution === 'off' ? 'off' : undefined;

/** A task as one file that works for another user on another machine. */
export async function exportTask(task: Task, images: ImageStore, userHome: string): Promise<SharedTask> {
  const pictures = Object.entries(await images.load(imagesIn(task.steps)));
  return {
    reprise: 1,
    home: userHome,
    task: { ...draftOf(task), evolution: sharedEvolution(task) },
    images: Object.fromEntries(pictures.map(([id, png]) => [id, png.toString('base64')])),
  };
}
