// Gathers all that a worker needs for a run. Stored secrets are resolved here, by the run's owner.
import { needsFormat2 } from '@reprise/engine/replay/values/format';
import type { Claim, Grant } from '../../protocol/fleet.ts';
import type { FleetKey } from '../../queue/fleet-key.ts';
import type { UploadStore } from '../files/uploads.ts';
import type { SecretStore } from '../secrets/store.ts';
import { secretsOfCalls } from '../tasks/calls.ts';
import type { TaskStore } from '../tasks/store.ts';
import type { RunRow } from './store.ts';

export interface JobSources {
  tasks: TaskStore;
  secrets: SecretStore;
  uploads: UploadStore;
}

/** It throws if some part can no longer be had. */
export function jobOf(
  { tasks, secrets, uploads }: JobSources,
  key: FleetKey,
  row: RunRow,
  claim: Claim,
): Omit<Grant, 'images'> {
  const given = row.secrets ? key.open<Record<string, string>>(row.id, row.secrets) : {};
  if (!given) throw new Error("The run's secrets cannot be read, because the fleet's key has changed");
  const task = tasks.version(row.taskId, row.taskVersion);
  if (!claim.format && needsFormat2(task))
    throw new Error(`The desktop "${claim.desktop}" runs an older release of Reprise, which cannot do this task`);
  const called = Object.fromEntries(
    Object.entries(row.called ?? {}).map(([name, { id, version }]) => [name, tasks.version(id, version)]),
  );
  const declared = Object.entries(task.params ?? {});
  const stored = declared.flatMap(([name, { from }]) =>
    from && !Object.hasOwn(given, name) ? [[name, secrets.open(from)]] : [],
  );
  const files = declared.flatMap(([name, { file }]) => {
    const upload = file && uploads.find(row.params[name] ?? '');
    if (file && !upload) throw new Error(`The file of the parameter ${name} is no longer stored`);
    return upload ? [[name, upload]] : [];
  });
  return {
    runId: row.id,
    task,
    params: { ...row.params, ...given, ...Object.fromEntries(stored) },
    options: row.options,
    called,
    secrets: Object.fromEntries(secretsOfCalls(task, called).map((name) => [name, secrets.open(name)])),
    files: Object.fromEntries(files),
  };
}
