import type { Progress } from '@reprise/engine/progress';
import type { DatabaseAddress, Databases, Query, QueryResult } from '@reprise/engine/replay/types';
import type { Value } from '@reprise/schema';
import { SqliteReader } from '../system/sqlite-reader.ts';

/** The ids of PostgreSQL's types that JSON holds without loss. All others, such as dates and decimals, stay texts. */
const PARSERS: Record<number, (text: string) => Value> = {
  16: (text) => text === 't',
  21: Number,
  23: Number,
  700: Number,
  701: Number,
};

async function queryPostgres(progress: Progress, url: string, { text, args, mostRows }: Query): Promise<QueryResult> {
  const { default: pg } = await import('pg');
  const client = new pg.Client({
    connectionString: url,
    statement_timeout: Math.ceil(progress.remainingMs) || 1,
    types: { getTypeParser: (id: number) => PARSERS[id] ?? String },
  });
  // The query that is under way rejects with the same error.
  client.on('error', () => {});
  const ask = async () => {
    await client.connect();
    await client.query('begin read only');
    // A cursor takes only a query, and the extended protocol only one statement, so nothing can end the transaction.
    const declaration = { text: `declare result cursor for ${text}`, values: args, queryMode: 'extended' };
    await client.query(declaration);
    const { fields, rows } = await client.query<Value[]>({ text: `fetch ${mostRows} from result`, rowMode: 'array' });
    return { columns: fields.map(({ name }) => name), rows };
  };
  const result = await progress.race(ask()).finally(() => void client.end().catch(() => {}));
  if (!result) throw new Error('it did not end in time');
  return result;
}

/** The databases that one run reads. */
export class RunDatabases implements Databases {
  readonly #sqlite = new SqliteReader();

  query(progress: Progress, address: DatabaseAddress, query: Query): Promise<QueryResult> {
    return address.kind === 'sqlite'
      ? this.#sqlite.query(progress, address.path, query)
      : queryPostgres(progress, address.url, query);
  }

  close(): void {
    this.#sqlite.close();
  }
}
