import type { ImportedTask, SharedTask } from '@reprise/schema';
import type { TaskWork } from '../large-tasks/task-work.ts';
import type { SharingDependencies } from './export.ts';
import type { ImportOptions } from './import-plan.ts';

export interface ImportDependencies extends SharingDependencies {
  taskWork: TaskWork;
}

/** `by` is the name of the caller's token. */
export async function importTask(
  { tasks, images, taskWork, userHome }: ImportDependencies,
  file: SharedTask,
  options: ImportOptions,
  by?: string,
): Promise<ImportedTask> {
  const drafts = [file.task, ...(file.called ?? [])];
  const names = [options.name ?? file.task.name, ...drafts.slice(1).map(({ name }) => name)];
  for (;;) {
    const stored = new Map(names.map((name) => [name.normalize(), tasks.findAsStored(name)]));
    const all = [...drafts, ...[...stored.values()].filter((it) => it !== undefined)];
    const { task, versions, pictures } = await taskWork.on(all, 'planImport', file, stored, userHome, options);
    for (const png of pictures) await images.put(png);
    // The plan is made again if one of its tasks was saved or deleted meanwhile.
    if (![...stored].every(([name, it]) => tasks.isCurrent(name, it))) continue;
    tasks.atomically(() => {
      for (const version of versions) tasks.add(version, 'Imported', by);
    });
    return task;
  }
}
