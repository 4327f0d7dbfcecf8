import type { DesktopInfo, Page, Run, Task, TaskSummary } from '@reprise/schema';
import { Client, Refusal, taskPath } from '../connection.ts';
import { duration, localTime, paint, plain, printJson, printTable } from '../terminal/output.ts';
import { describeTask, runSummary, stepDetails, stepHeader, stepRow } from '../terminal/views.ts';

interface Format {
  json?: boolean;
}

export async function list({ json }: Format): Promise<void> {
  const tasks = await new Client().all<TaskSummary>('/tasks');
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

function showRun(run: Run): void {
  const rows = run.steps.flatMap((step) => [stepRow(step), ...(step.status === 'failed' ? stepDetails(step) : [])]);
  console.log([paint('bold', plain(run.taskName)), stepHeader(), ...rows, runSummary(run)].join('\n'));
}

export async function show(name: string, { json, yaml }: Format & { yaml?: boolean }): Promise<void> {
  const client = new Client();
  if (yaml)
    return void process.stdout.write(
      await client.bytes('GET', taskPath(name), { headers: { accept: 'application/yaml' } }),
    );
  const found = await client.get<Task>(taskPath(name)).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'not_found')) throw error;
    return client.get<Run>(`/runs/${encodeURIComponent(name)}`).catch(() => Promise.reject(error));
  });
  if (json) return printJson(found);
  if ('taskId' in found) return showRun(found);
  console.log(
    `${describeTask(found)}\n\n${paint('dim', `Version ${found.version} of ${localTime(found.updatedAt)}, id ${found.id}`)}`,
  );
}

export async function runs(
  task: string | undefined,
  { status, limit, json }: Format & { status?: string; limit: number },
): Promise<void> {
  const query = new URLSearchParams({ limit: `${limit}`, ...(task && { task }), ...(status && { status }) });
  const { items } = await new Client().get<Page<Run>>(`/runs?${query}`);
  if (json) return printJson(items);
  if (!items.length) return console.log('There are no such runs.');
  printTable(
    ['ID', 'TASK', 'CREATED', 'STATUS', 'TIME', 'DESKTOP', 'ERROR'],
    items.map((run) => [
      run.id,
      run.taskName,
      localTime(run.createdAt),
      run.status,
      duration(run.durationMs),
      run.desktop ?? '',
      run.error?.code ?? '',
    ]),
  );
}

export async function cancel(id: string): Promise<void> {
  const { status } = await new Client().post<Run>(`/runs/${encodeURIComponent(id)}/cancel`);
  console.log(
    status === 'running' ? 'The run will stop when its desktop is reached.' : `The run has ended as ${status}.`,
  );
}

export async function desktops({ json }: Format): Promise<void> {
  const { items } = await new Client().get<Page<DesktopInfo>>('/desktops');
  if (json) return printJson(items);
  printTable(
    ['NAME', 'POOLS', 'STATUS', ''],
    items.map(({ name, self, pools, status, detail }) => [
      self ? `${name} (this one)` : name,
      pools.join(','),
      status,
      detail ?? '',
    ]),
  );
}
