import { connect } from '../connection.ts';
import { type JsonOption, paint, printable, printJson } from '../terminal/output.ts';
import { describeDiff, describeUsage } from '../terminal/views.ts';

export async function listProposals(
  task: string | undefined,
  { json, all }: JsonOption & { all?: boolean },
): Promise<void> {
  const { client } = connect();
  const { items } = await client.proposals.list({
    limit: 1000,
    task: task || undefined,
    status: all ? undefined : 'pending',
  });
  if (json) return printJson(items);
  if (!items.length) return console.log(all ? 'There are no proposals.' : 'No proposal is waiting.');
  for (const { id, taskName, kind, status, reason, diff, usage } of items) {
    const facts = [kind, status, usage && describeUsage(usage)].filter(Boolean).join(', ');
    console.log(
      `${paint('bold', `${printable(taskName)}: ${printable(reason)}`)}\n${paint('dim', facts)}\n${describeDiff(diff)}`,
    );
    console.log(status === 'pending' ? `reprise approve ${id}\nreprise reject ${id}\n` : '');
  }
}

export async function approve(id: string): Promise<void> {
  const { taskName, version } = await connect().client.proposals.approve(id);
  console.log(`"${printable(taskName)}" is at version ${version}. The change is kept once a run passes with it.`);
}

export async function reject(id: string): Promise<void> {
  await connect().client.proposals.reject(id);
  console.log('It will not be proposed again.');
}
