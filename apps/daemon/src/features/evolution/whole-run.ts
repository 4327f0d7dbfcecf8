import type { Run } from '@reprise/schema';

/** Whether the run really did the task, and all of it. Only such a run can show that the task works. */
export const isWholeRun = ({ options }: Run): boolean =>
  !options.dryRun && (options.from ?? 1) === 1 && options.to === undefined && options.round === undefined;
