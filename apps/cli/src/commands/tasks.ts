import { RefusedError } from '@reprise/client';
import { connect } from '../connection.ts';
import { type JsonOption, localTime, paint, printJson, printTable } from '../terminal/output.ts';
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

/** Shows the task with this name or id or, if there is none, the run with this id. */
export async function show(name: string, { json, yaml }: JsonOption & { yaml?: boolean }): Promise<void> {
  const { client } = connect();
  if (yaml) return void process.stdout.write(await client.tasks.getYaml(name));
  const found = await client.tasks.get(name).catch((error: unknown) => {
    if (!(error instanceof RefusedError && error.code === 'not_found')) throw error;
    return client.runs.get(name).catch(() => Promise.reject(error));
  });
  if (json) return printJson(found);
  if ('taskId' in found) return console.log(describeRun(found));
  const footer = `Version ${found.version} of ${localTime(found.updatedAt)}, id ${found.id}`;
  console.log(`${describeTask(found)}\n\n${paint('dim', footer)}`);
}
