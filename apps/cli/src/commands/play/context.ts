import type { Run, Task } from '@reprise/schema';
import type { DaemonConnection } from '../../connection.ts';
import type { PlayOptions } from './options.ts';
import type { TaskRunner } from './runner.ts';

/** A narrow token is not told the steps, so the list may be empty. */
export type PlayedTask = Pick<Task, 'id' | 'name' | 'params' | 'steps'>;

/** The state of one `reprise play` command, which with `--each` or `--step` starts several runs. */
export interface PlayContext {
  connection: DaemonConnection;
  task: PlayedTask;
  options: PlayOptions;
  runner: TaskRunner;
  /** The runs that have ended, in order. `name` tells them apart in JUnit and in the report. */
  played: { run: Run; name?: string }[];
}
