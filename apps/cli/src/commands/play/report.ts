import { writeFile } from 'node:fs/promises';
import { toReport } from '@reprise/daemon/features/reports/html';
import type { Page, Report, StepEvidence } from '@reprise/schema';
import type { Session } from './context.ts';

/** If the daemon has gone, the report still has the steps, without pictures. */
export async function writeReport({ client, played }: Session, file: string): Promise<void> {
  const runs: Report['runs'] = [];
  for (const { run, name } of played) {
    const evidence = await client.get<Page<StepEvidence>>(`/runs/${run.id}/evidence`).catch(() => undefined);
    runs.push({ run, name, evidence: evidence?.items ?? [] });
  }
  await writeFile(file, await toReport(runs, (link) => client.bytes('GET', link).catch(() => undefined)));
}
