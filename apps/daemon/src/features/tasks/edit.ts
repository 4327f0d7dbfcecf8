import type { Task, TaskDraft } from '@reprise/schema';
import { ApiError, notFound } from '../../http/problems.ts';
import type { TaskWork } from '../large-tasks/task-work.ts';
import type { TaskStore } from './store.ts';
import { withWarnings } from './versions.ts';

interface Edit {
  draft: TaskDraft;
  reason: string;
  /** The name of the caller's token. */
  by?: string;
  /** The edit is refused unless the task is at this version. */
  basedOn?: number;
}

/** Like `TaskStore.update`, but other requests are answered while the new version of a large task is made. */
export async function editTask(
  { tasks, taskWork }: { tasks: TaskStore; taskWork: TaskWork },
  id: string,
  { draft, reason, by, basedOn }: Edit,
): Promise<Task> {
  for (;;) {
    const current = tasks.findAsStored(id) ?? notFound('task', id);
    if ((basedOn ?? current.version) !== current.version)
      throw new ApiError('version_conflict', `version: the task is at version ${current.version}, not ${basedOn}`);
    const next = await taskWork.on([current, draft], 'nextVersion', current, draft);
    if (tasks.isCurrent(id, current)) return next ? tasks.add(next, reason, by) : withWarnings(current);
  }
}
