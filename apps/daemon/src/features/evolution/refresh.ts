import type { Run, Task } from '@reprise/schema';
import type { ReportedResult } from '../../protocol/fleet.ts';
import type { TaskWork } from '../large-tasks/task-work.ts';
import type { ImageStore } from '../tasks/images.ts';
import type { TaskStore } from '../tasks/store.ts';

export interface RefreshDependencies {
  tasks: TaskStore;
  images: ImageStore;
  taskWork: TaskWork;
}

/** Saves a new version of the task, with the pictures of its targets as a passing run saw them. */
export async function refreshPictures(
  { tasks, images, taskWork }: RefreshDependencies,
  task: Task,
  run: Run,
  { fresh }: ReportedResult,
): Promise<void> {
  if (!fresh.length) return;
  const { refreshEvidence } = await import('@reprise/engine/evolve/refresh');
  const seen = fresh.map((it) => ({ ...it, png: Buffer.from(it.png, 'base64') }));
  const { steps, pictures } = refreshEvidence(task.steps, seen);
  for (const png of pictures) await images.put(png);
  const next = await taskWork.on([task], 'nextVersion', task, { ...task, steps });
  // If the task has changed since the run began, saving these steps would undo that change.
  if (next && tasks.isCurrent(task.id, task))
    tasks.add(next, `Refreshed the pictures of its targets from the run ${run.id}`);
}
