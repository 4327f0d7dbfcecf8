// The task files that a command was given, with those that their tasks call.
import { dirname, resolve } from 'node:path';
import { messageOf } from '@reprise/engine/failure';
import { tasksCalledBy } from '@reprise/schema';
import { isFolder, taskFilesIn } from './paths.ts';
import { readTaskFile, type TaskFile } from './read.ts';

export interface Collection {
  /** Those that were named, or lie in a folder that was. */
  given: (TaskFile & { isNamed: boolean })[];
  /** The files beside them that have the other tasks that are called. */
  called: TaskFile[];
  /** One for each file that cannot be used. */
  faults: string[];
}

const tasksIn = ({ shared }: TaskFile) => [shared.task, ...(shared.called ?? [])];

/** A neighbour that is no valid task is passed over, since nobody asked for it. */
async function readableFilesIn(folder: string): Promise<TaskFile[]> {
  return (await taskFilesIn(folder, { deep: false })).flatMap((path) => {
    try {
      return readTaskFile(path);
    } catch {
      return [];
    }
  });
}

async function findCalled(given: TaskFile[]): Promise<TaskFile[]> {
  const files = [...given];
  const neighbours = new Map<string, TaskFile[]>();
  for (const file of files) {
    for (const name of tasksIn(file).flatMap(tasksCalledBy)) {
      if (files.flatMap(tasksIn).some((task) => task.name === name)) continue;
      const folder = dirname(file.path);
      if (!neighbours.has(folder)) neighbours.set(folder, await readableFilesIn(folder));
      const called = neighbours.get(folder)?.find(({ shared }) => shared.task.name === name);
      if (called) files.push(called);
    }
  }
  return files.slice(given.length);
}

/** `isWanted` picks among the files of a folder. */
export async function collectTaskFiles(paths: string[], isWanted = (_: string) => true): Promise<Collection> {
  const collection: Collection = { given: [], called: [], faults: [] };
  const seen = new Set<string>();
  for (const given of paths) {
    const isNamed = !(await isFolder(given));
    const files = isNamed ? [given] : (await taskFilesIn(given)).filter(isWanted);
    if (!files.length) collection.faults.push(`${given} has no task files`);
    for (const path of files.filter((it) => !seen.has(resolve(it)))) {
      seen.add(resolve(path));
      try {
        const file = readTaskFile(path);
        const twin = collection.given.find(({ shared }) => shared.task.name === file.shared.task.name);
        if (twin) throw new Error(`${path}: its task has the same name as that of ${twin.path}`);
        collection.given.push({ ...file, isNamed });
      } catch (error) {
        collection.faults.push(messageOf(error));
      }
    }
  }
  return { ...collection, called: await findCalled(collection.given) };
}

export const allTasksOf = ({ given, called }: Collection) => [...given, ...called].flatMap(tasksIn);
