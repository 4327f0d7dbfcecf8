import type { RunStatus } from '@reprise/schema';
import { connect } from '../connection.ts';
import { counted, duration, type JsonOption, localTime, printJson, printTable } from '../terminal/output.ts';

export async function listRuns(
  task: string | undefined,
  { status, limit, json }: JsonOption & { status?: RunStatus; limit: number },
): Promise<void> {
  const { items } = await connect().client.runs.list({ limit, task: task || undefined, status: status || undefined });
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

export async function cancel(id: string, { queued }: { queued?: boolean }): Promise<void> {
  if (queued) return console.log(`Cancelled ${counted(await connect().client.runs.cancelQueued(id), 'queued run')}.`);
  const { status } = await connect().client.runs.cancel(id);
  console.log(
    status === 'running' ? 'The run will stop when its desktop is reached.' : `The run has ended as ${status}.`,
  );
}
