// What a recording is to mend. It travels in the address of the recording's page, so that a reload keeps it.
import type { Into } from '@reprise/schema';

export interface MendIntent {
  into: Into;
  /** The failed run to go back to. */
  run?: string;
}

export const intentAsQuery = ({ into, run }: MendIntent): Record<string, string | undefined> => ({
  task: into.task,
  version: into.version?.toString(),
  from: String(into.from),
  to: into.to?.toString(),
  only: into.only,
  run,
});

export function intentIn(query: URLSearchParams): MendIntent | undefined {
  const [task, version, from, to, only, run] = ['task', 'version', 'from', 'to', 'only', 'run'].map(
    (name) => query.get(name) || undefined,
  );
  if (!task || !from) return undefined;
  return { into: { task, from, to, version: Number(version) || undefined, only: only ? 'target' : undefined }, run };
}

/** Such as "replaces steps 2 to 4". */
export function effectOf({ from, to, only }: Into): string {
  if (only) return `gives step ${from} another target`;
  if (to === undefined) return `goes in before step ${from}`;
  return to === from ? `replaces step ${from}` : `replaces steps ${from} to ${to}`;
}
