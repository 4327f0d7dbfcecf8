// The files that `play` and `run` write of their runs.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Client } from '@reprise/client';
import { type NotStarted, toJunit } from '@reprise/daemon/features/reports/junit';
import type { Report } from '@reprise/schema';
import type { PlayContext } from './context.ts';
import { saveArtifacts } from './files.ts';

export interface ResultOptions {
  junit?: string;
  report?: string;
  artifacts?: string;
}

const UNFINISHED: NotStarted = { name: 'Reprise', reason: 'The command ended before it had written its results' };

/**
 * Writes them before the runs too, so that a path that cannot be written is reported while nothing has been done. A command
 * that is killed leaves that JUnit file behind, so it has an error in it.
 */
export function prepareResults({ junit, report, artifacts }: ResultOptions): void {
  for (const file of [junit, report]) if (file) mkdirSync(dirname(file), { recursive: true });
  if (junit) writeFileSync(junit, toJunit([], [UNFINISHED]));
  if (report) writeFileSync(report, '');
  if (artifacts) mkdirSync(artifacts, { recursive: true });
}

/** If the daemon has gone, the report still has the steps, without pictures. */
async function reportOf(client: Client, played: PlayContext['played']): Promise<string> {
  const { toReport } = await import('@reprise/daemon/features/reports/html');
  const runs: Report['runs'] = [];
  for (const { run, name } of played) {
    runs.push({ run, name, evidence: await client.runs.evidence(run.id).catch(() => []) });
  }
  return toReport(runs, (link) =>
    client.download(link).then(
      ({ bytes }) => Buffer.from(bytes),
      () => undefined,
    ),
  );
}

export async function writeResults(
  client: Client,
  played: PlayContext['played'],
  { junit, report, artifacts }: ResultOptions,
  notStarted: NotStarted[] = [],
): Promise<void> {
  if (junit) writeFileSync(junit, toJunit(played, notStarted));
  if (report) writeFileSync(report, await reportOf(client, played));
  if (artifacts) await saveArtifacts(client, played, artifacts);
}
