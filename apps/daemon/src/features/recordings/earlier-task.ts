import type { Task } from '@reprise/schema';
import type { TaskStore } from '../tasks/store.ts';

/** The task of an earlier analysis, with what tells a person's work on it from that of the analysis. */
export interface EarlierTask {
  current: Task;
  /** The version that the last analysis saved. */
  analyzed: Task;
  /** The value in the recording that each parameter stands for. Its default may have been changed since. */
  recordedValues: Map<string, string>;
}

/** The parameters in `dropped` are given up on purpose, so it is as if the task had none of them. */
export function readEarlierTask(tasks: TaskStore, task: Task, dropped: string[] = []): EarlierTask {
  const params = Object.entries(task.params ?? {}).filter(([name]) => !dropped.includes(name));
  const current = { ...task, params: Object.fromEntries(params) };
  const versions = [1, ...tasks.versionsSavedFor(current.id, 'Analyzed again')];
  const paramsAt = (version: number) => (version ? tasks.version(current.id, version).params : undefined) ?? {};
  // An analysis keeps an edited default, so only one that it changed itself comes from the recording.
  const setByAnalyses = versions.flatMap((version) => {
    const before = paramsAt(version - 1);
    return Object.entries(paramsAt(version)).filter(([name, it]) => it.default !== before[name]?.default);
  });
  const recordedValues = new Map<string, string>();
  for (const [name, param] of [...Object.entries(current.params ?? {}), ...setByAnalyses])
    if (param.default && Object.hasOwn(current.params ?? {}, name)) recordedValues.set(name, param.default);
  return { current, analyzed: tasks.version(current.id, versions.at(-1) ?? 1), recordedValues };
}
