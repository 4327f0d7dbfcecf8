import type { Page, Proposal, Task, TaskVersion } from '@reprise/schema';
import { Client, taskPath } from '../connection.ts';
import { localTime, paint, plain, printJson, printTable } from '../terminal/output.ts';
import { describeDiff, describeUsage } from '../terminal/views.ts';

interface Format {
  json?: boolean;
}

export async function history(task: string, { json, diff }: Format & { diff?: boolean }): Promise<void> {
  const versions = await new Client().all<TaskVersion>(`${taskPath(task)}/versions`);
  if (json) return printJson(versions);
  if (!diff)
    return printTable(
      ['VERSION', 'MADE', 'REASON'],
      versions.map((it) => [it.version, localTime(it.createdAt), it.reason]),
    );
  for (const { version, createdAt, reason, diff } of versions) {
    console.log(
      `${paint('bold', `Version ${version} of ${localTime(createdAt)}: ${plain(reason)}`)}\n${describeDiff(diff)}\n`,
    );
  }
}

export async function rollback(task: string, wanted: number | undefined): Promise<void> {
  const client = new Client();
  const current = await client.get<Task>(taskPath(task));
  const version = wanted ?? current.version - 1;
  if (!version) throw new Error(`"${current.name}" has only one version`);
  const now = await client.post<Task>(`${taskPath(current.id)}/rollback`, { version });
  console.log(
    now.version === current.version
      ? `It is the same as version ${version} already.`
      : `Version ${now.version} is the same as version ${version}.`,
  );
}

export async function proposals(task: string | undefined, { json, all }: Format & { all?: boolean }): Promise<void> {
  const query = new URLSearchParams({ limit: '1000', ...(task && { task }), ...(!all && { status: 'pending' }) });
  const { items } = await new Client().get<Page<Proposal>>(`/proposals?${query}`);
  if (json) return printJson(items);
  if (!items.length) return console.log(all ? 'There are no proposals.' : 'No proposal is waiting.');
  for (const { id, taskName, kind, status, reason, diff, usage } of items) {
    const facts = [kind, status, usage && describeUsage(usage)].filter(Boolean).join(', ');
    console.log(
      `${paint('bold', `${plain(taskName)}: ${plain(reason)}`)}\n${paint('dim', facts)}\n${describeDiff(diff)}`,
    );
    console.log(status === 'pending' ? `reprise approve ${id}\nreprise reject ${id}\n` : '');
  }
}

export async function decide(id: string, verb: 'approve' | 'reject'): Promise<void> {
  const { taskName, version } = await new Client().post<Proposal>(`/proposals/${encodeURIComponent(id)}/${verb}`);
  const approved = `"${plain(taskName)}" is at version ${version}. The change is kept once a run passes with it.`;
  console.log(verb === 'approve' ? approved : 'It will not be proposed again.');
}
