import { writeFile } from 'node:fs/promises';
import { toReport } from '@reprise/daemon/features/reports/html';
import type { Report } from '@reprise/schema';
import type { PlayContext } from './context.ts';

/** If the daemon has gone, the report still has the steps, without pictures. */
export async function writeReport({ connection: { client }, played }: PlayContext, file: string): Promise<void> {
  const runs: Report['runs'] = [];
  for (const { run, name } of played) {
    runs.push({ run, name, evidence: await client.runs.evidence(run.id).catch(() => []) });
  }
  const readPicture = (link: string) =>
    client.download(link).then(
      ({ bytes }) => Buffer.from(bytes),
      () => undefined,
    );
  await writeFile(file, await toReport(runs, readPicture));
}
