import { connect } from '../connection.ts';
import { type JsonOption, localTime, paint, printable, printJson, printTable } from '../terminal/output.ts';
import { describeDiff } from '../terminal/views.ts';

export async function history(task: string, { json, diff }: JsonOption & { diff?: boolean }): Promise<void> {
  const versions = await connect().client.tasks.listAllVersions(task);
  if (json) return printJson(versions);
  if (!diff)
    return printTable(
      ['VERSION', 'MADE', 'REASON'],
      versions.map((it) => [it.version, localTime(it.createdAt), it.reason]),
    );
  for (const { version, createdAt, reason, diff } of versions) {
    console.log(
      `${paint('bold', `Version ${version} of ${localTime(createdAt)}: ${printable(reason)}`)}\n${describeDiff(diff)}\n`,
    );
  }
}

export async function rollBack(task: string, wanted: number | undefined): Promise<void> {
  const { client } = connect();
  const current = await client.tasks.get(task);
  const version = wanted ?? current.version - 1;
  if (!version) throw new Error(`"${current.name}" has only one version`);
  const rolledBack = await client.tasks.rollBack(current.id, version);
  console.log(
    rolledBack.version === current.version
      ? `It is the same as version ${version} already.`
      : `Version ${rolledBack.version} is the same as version ${version}.`,
  );
}
