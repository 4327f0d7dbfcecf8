import { type Client, RefusedError } from '@reprise/client';
import type { Run, Task } from '@reprise/schema';
import { connect } from '../connection.ts';
import { type JsonOption, localTime, paint, printable, printJson, printTable } from '../terminal/output.ts';
import { ask } from '../terminal/prompt.ts';
import { describeRun, describeTask } from '../terminal/views.ts';

export async function listTasks({ json }: JsonOption): Promise<void> {
  const tasks = await connect().client.tasks.listAll();
  if (json) return printJson(tasks);
  if (!tasks.length) return console.log('There are no tasks yet. Make one with `reprise record`.');
  printTable(
    ['NAME', 'CREATED', 'LAST RUN', 'STATUS', 'RUNS', 'STEPS'],
    tasks.map(({ name, createdAt, lastRun, runCount, stepCount }) => [
      name,
      localTime(createdAt),
      lastRun ? localTime(lastRun.createdAt) : 'never',
      lastRun?.status ?? '',
      runCount,
      stepCount,
    ]),
  );
}

const findTaskOrRun = (client: Client, name: string): Promise<Task | Run> =>
  client.tasks.get(name).catch((error: unknown) => {
    // A narrow token may read no task, but its own runs.
    if (!(error instanceof RefusedError && (error.code === 'not_found' || error.code === 'not_allowed'))) throw error;
    return client.runs.get(name).catch(() => Promise.reject(error));
  });

/** Shows the task with this name or id or, if there is none, the run with this id. */
export async function show(name: string, { json, yaml }: JsonOption & { yaml?: boolean }): Promise<void> {
  const { client } = connect();
  if (yaml) return void process.stdout.write(await client.tasks.getYaml(name));
  const found = await findTaskOrRun(client, name);
  if (json) return printJson(found);
  if ('taskId' in found) return console.log(describeRun(found));
  const footer = `Version ${found.version} of ${localTime(found.updatedAt)}, id ${found.id}`;
  console.log(`${describeTask(found)}\n\n${paint('dim', footer)}`);
}

/** Deletes the task with this name or id or, if there is none, the run with this id. */
export async function deleteTaskOrRun(name: string, { yes }: { yes?: boolean }): Promise<void> {
  const { client } = connect();
  const found = await findTaskOrRun(client, name);
  const what = 'taskId' in found ? `the run ${found.id}` : `the task "${printable(found.name)}" with all its versions`;
  if (!yes && process.stdin.isTTY && !/^\s*y/i.test((await ask(`Delete ${what}? [y/N] `)) ?? '')) {
    process.exitCode = 1;
    return;
  }
  await ('taskId' in found ? client.runs : client.tasks).delete(found.id);
  console.log(`Deleted ${what}.`);
}
