// The checks that ask a server or a database.
import type { HttpRequest, SqlQuery } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import { decodeText } from '../../text/decode.ts';
import type { RunContext } from '../run-context.ts';
import { describeRequest, isRepeatable, request } from '../sources/http.ts';
import { describeQuery, query } from '../sources/sql.ts';
import type { CheckResult, CheckSubject, Look } from './check.ts';
import { testValue } from './tests.ts';

/** A desktop may change hundreds of times a second, and a server is not asked as often. */
const LEAST_GAP_MS = 400;

function sparingly({ clock }: RunContext, look: Look): Look {
  let last: { result: CheckResult; at: number } | undefined;
  return async (progress) => {
    if (last && (last.result.final || clock.now() - last.at < LEAST_GAP_MS || progress.remainingMs < LEAST_GAP_MS))
      return last.result;
    const result = await look(progress).catch((error: unknown): CheckResult => {
      if (error instanceof Failure && error.code === 'read_failed')
        return { answer: 'unknown', saw: error.message, proof: 'none' };
      throw error;
    });
    last = { result, at: clock.now() };
    return result;
  };
}

export const httpSubject: CheckSubject<HttpRequest> = {
  offScreen: true,
  describe: (http) => `the answer to ${describeRequest(http)}`,
  begin(http, call) {
    const { run, written } = call;
    const look = sparingly(run, async (progress) => {
      const body = decodeText(await request(progress, written.http ?? http, run.scope));
      return { ...testValue(call, body, 'it is'), proof: 'http' };
    });
    if (isRepeatable(http)) return look;
    let only: Promise<CheckResult> | undefined;
    return async (progress) => {
      if (run.options.dryRun)
        return { answer: 'unknown', saw: `a dry run sends no ${http.method}`, proof: 'none', final: true };
      only ??= look(progress);
      return { ...(await only), final: true };
    };
  },
};

export const sqlSubject: CheckSubject<SqlQuery> = {
  offScreen: true,
  describe: (sql) => `the result of ${describeQuery(sql)}`,
  begin: (sql, call) =>
    sparingly(call.run, async (progress) => {
      const [first] = (await query(progress, call.run, call.written.sql ?? sql)).rows;
      if (!first) return { answer: 'no', saw: 'there is no such row', proof: 'sql' };
      return { ...testValue(call, first[0] ?? null, 'it is'), proof: 'sql' };
    }),
};
