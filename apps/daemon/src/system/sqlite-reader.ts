import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { bundled } from '@reprise/engine/bundled';
import type { Progress } from '@reprise/engine/progress';
import type { Query, QueryResult } from '@reprise/engine/replay/types';

export type SqliteRequest = Query & { path: string };
export type SqliteAnswer = { result: QueryResult } | { error: { message: string; code?: string } };

/** Reads SQLite files in a process of its own, because nothing short of a signal can stop a query that takes too long. */
export class SqliteReader {
  #child?: ChildProcess;

  async query(progress: Progress, path: string, query: Query): Promise<QueryResult> {
    if (!this.#child?.connected)
      this.#child = fork(bundled('sqlite-query.js'), {
        execArgv: [],
        env: {},
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      });
    const child = this.#child;
    const done = new AbortController();
    const ended = once(child, 'exit', done).then((): SqliteAnswer[] => [{ error: { message: 'its reader ended' } }]);
    child.send({ ...query, path } satisfies SqliteRequest);
    let answer: SqliteAnswer | undefined;
    try {
      [answer] = (await progress.race(Promise.race([once(child, 'message', done), ended]))) ?? [];
    } finally {
      done.abort();
      if (!answer) this.close();
    }
    if (!answer) throw new Error('it did not end in time');
    if ('error' in answer) throw Object.assign(new Error(answer.error.message), { code: answer.error.code });
    return answer.result;
  }

  close(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
