// `reprise run` has no stored secrets, so each comes from the variable of a parameter that is taken from it.
import { resolveCalls, secretsOfCalls } from '@reprise/daemon/features/tasks/calls';
import type { TaskDraft } from '@reprise/schema';
import { variableOf } from '../commands/play/options.ts';

const sourcesOf = (tasks: TaskDraft[]) =>
  tasks.flatMap((task) =>
    Object.entries(task.params ?? {}).flatMap(([name, { from }]) =>
      from ? { task: task.name, name, from, variable: variableOf(name) } : [],
    ),
  );

/** The values by the names of the secrets. It throws unless each job has all that it needs. */
export function secretsFor(
  jobs: { task: TaskDraft; params: Record<string, string> }[],
  all: TaskDraft[],
  env: NodeJS.ProcessEnv,
): Map<string, string> {
  const sources = sourcesOf(all);
  const values = new Map<string, string>();
  for (const { task, from, variable } of sources) {
    const value = env[variable];
    if (!value) continue;
    // One site's password would be typed into another.
    const rival = sources.find((it) => it.variable === variable && it.from !== from);
    if (rival)
      throw new Error(
        `${variable} would stand for both the secret ${from} of "${task}" and the secret ${rival.from} of "${rival.task}". Give one of the parameters another name`,
      );
    values.set(from, value);
  }
  for (const { task, params } of jobs) {
    const called = resolveCalls(task, (name) => all.find((it) => it.name === name));
    const ofCalls = secretsOfCalls(task, called);
    const missing = [
      ...sourcesOf([task]).filter(({ name }) => !Object.hasOwn(params, name)),
      ...sourcesOf(Object.values(called)).filter(({ from }) => ofCalls.includes(from)),
    ].find(({ from }) => !values.has(from));
    if (missing)
      throw new Error(`The task "${missing.task}" needs the secret ${missing.from}: set ${missing.variable}`);
  }
  return values;
}
