import type { SharedTask, Task, TaskDraft } from '@reprise/schema';
import { resolveCalls } from '../tasks/calls.ts';
import { draftOf } from '../tasks/draft.ts';
import { type ImageStore, imagesIn } from '../tasks/images.ts';
import type { TaskStore } from '../tasks/store.ts';

export interface SharingDependencies {
  tasks: TaskStore;
  images: ImageStore;
  /** The home folder of the user who runs the daemon, with no slash at its end. */
  userHome: string;
}

/** `auto` approves changes in advance, which each user must choose for themselves. So only `off` goes with a task. */
export const sharedDraft = (task: TaskDraft): TaskDraft => ({
  ...draftOf(task),
  evolution: task.evolution === 'off' ? 'off' : undefined,
});

/** A task, with those that it calls, as one file that works for another user on another machine. */
export async function exportTask({ tasks, images, userHome }: SharingDependencies, task: Task): Promise<SharedTask> {
  const called = Object.values(resolveCalls(task, (name) => tasks.find(name)));
  const pictures = Object.entries(await images.load(imagesIn(task, ...called)));
  return {
    reprise: task.formatVersion === 1 ? 1 : 2,
    home: userHome,
    task: sharedDraft(task),
    called: called.length ? called.map(sharedDraft) : undefined,
    images: Object.fromEntries(pictures.map(([id, png]) => [id, png.toString('base64')])),
  };
}
