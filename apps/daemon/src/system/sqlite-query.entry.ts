// The process behind `SqliteReader`. It ends when its parent's channel closes.
import type { QueryResult } from '@reprise/engine/replay/types';
import type { Value } from '@reprise/schema';
import Sqlite from 'better-sqlite3';
import type { SqliteAnswer, SqliteRequest } from './sqlite-reader.ts';

function toValue(cell: unknown): Value {
  if (typeof cell === 'bigint') return Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
  return Buffer.isBuffer(cell) ? cell.toString('base64') : (cell as Value);
}

function query({ path, text, args, mostRows }: SqliteRequest): QueryResult {
  const db = new Sqlite(path, { readonly: true, fileMustExist: true });
  try {
    const statement = db.prepare(text);
    if (!statement.readonly || !statement.reader) throw new Error('only a query that reads rows is allowed');
    const rows: Value[][] = [];
    // A JavaScript number would be bound as 7.0, which a text column does not take for 7.
    const bound = args.map((it) => (Number.isSafeInteger(it) ? BigInt(it as number) : it));
    for (const row of statement
      .raw()
      .safeIntegers()
      .iterate(...bound)) {
      if (rows.push((row as unknown[]).map(toValue)) >= mostRows) break;
    }
    return { columns: statement.columns().map(({ name }) => name), rows };
  } finally {
    db.close();
  }
}

function answer(request: SqliteRequest): SqliteAnswer {
  try {
    return { result: query(request) };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return { error: { message, code } };
  }
}

process.on('message', (request: SqliteRequest) => process.send?.(answer(request)));
