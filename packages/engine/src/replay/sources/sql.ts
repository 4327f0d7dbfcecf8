import { resolve } from 'node:path';
import { LIMITS, type SqlQuery } from '@reprise/schema';
import { expandHome } from '../../desktop/apps/paths.ts';
import { Failure, messageOf } from '../../failure.ts';
import type { Progress } from '../../progress.ts';
import { fillUrl } from '../../text/embed.ts';
import { textOf } from '../../text/liquid.ts';
import { quote } from '../../text/quote.ts';
import type { RunContext } from '../run-context.ts';
import type { DatabaseAddress, QueryResult } from '../types.ts';
import { withoutPassword } from './http.ts';

export const describeQuery = ({ query, database }: SqlQuery): string =>
  `${quote(query)} in ${withoutPassword(database)}`;

function addressOf({ scope, desktop: { env } }: RunContext, template: string): DatabaseAddress {
  const plain = textOf(scope.evaluate(template));
  const path = /^sqlite:(.+)/s.exec(plain)?.[1];
  if (path) return { kind: 'sqlite', path: resolve(expandHome('~', env), expandHome(path, env)) };
  if (/^postgres(ql)?:\/\//.test(plain)) return { kind: 'postgres', url: fillUrl(template, scope) };
  throw new Failure('invalid_value', 'A database is named as sqlite:PATH or as postgres://USER@HOST/NAME');
}

/** With `whole`, more rows than the limit are an error. Without, only the first is fetched. */
export async function query(
  progress: Progress,
  run: RunContext,
  written: SqlQuery,
  whole = false,
): Promise<QueryResult> {
  const address = addressOf(run, written.database);
  const args = (written.args ?? [])
    .map((it) => run.scope.evaluate(it))
    .map((it) => (typeof it === 'number' || it === null ? it : textOf(it)));
  const mostRows = whole ? LIMITS.rows + 1 : 1;
  try {
    if (!run.databases) throw new Error('no database can be reached from here');
    return await run.databases.query(progress, address, { text: written.query, args, mostRows });
  } catch (error) {
    progress.check();
    throw new Failure('read_failed', `The query ${describeQuery(written)} failed: ${messageOf(error)}`);
  }
}
