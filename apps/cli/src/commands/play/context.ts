import type { Run, Task } from '@reprise/schema';
import type { Client } from '../../connection.ts';
import type { PlayOptions } from './options.ts';
import type { Player } from './player.ts';

/** One use of `play`. */
export interface Session {
  client: Client;
  task: Task;
  options: PlayOptions;
  player: Player;
  /** The runs that have ended, in order; `name` tells one from another. */
  played: { run: Run; name?: string }[];
}
