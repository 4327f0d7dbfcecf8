// The work on a task whose time grows with its steps. Arguments and results can be sent between processes.
import { SharedTask, TaskInput, walkTask } from '@reprise/schema';
import { checked, parseJson } from '../../http/body.ts';
import { parseYaml } from '../../http/yaml.ts';
import { planImport } from '../sharing/import-plan.ts';
import { toYaml } from '../tasks/draft.ts';
import { firstVersionOfInput, nextVersion } from '../tasks/versions.ts';

/** `lines` has the prefix, such as "line 7: ", of each step's path. */
function readTask(text: string, isYaml: boolean): { value: TaskInput; lines?: Map<string, string> } {
  if (!isYaml) return { value: checked(TaskInput, parseJson(text) ?? {}) };
  const { value, lineOf } = parseYaml(text, TaskInput);
  return { value, lines: new Map(walkTask(value).map(({ path }) => [String(path), lineOf(path)])) };
}

const readSharedTask = (text: string, isYaml: boolean): { value: SharedTask } => ({
  value: isYaml ? parseYaml(text, SharedTask).value : checked(SharedTask, parseJson(text) ?? {}),
});

const JOBS = { readTask, readSharedTask, firstVersionOfInput, nextVersion, planImport, toYaml };

export type JobName = keyof typeof JOBS;
export type JobArguments<Name extends JobName> = Parameters<(typeof JOBS)[Name]>;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export async function doJob<Name extends JobName>(name: Name, args: JobArguments<Name>): Promise<JobResult<Name>> {
  return (await Reflect.apply(JOBS[name], undefined, args)) as JobResult<Name>;
}
