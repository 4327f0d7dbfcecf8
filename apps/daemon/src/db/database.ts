import { closeSync, openSync } from 'node:fs';
import { bundled } from '@reprise/engine/bundled';
import Sqlite from 'better-sqlite3';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { migrate } from 'drizzle-orm/better-sqlite3/migrator';

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

export function openDatabase(file: string): Database {
  closeSync(openSync(file, 'a', 0o600));
  const client = new Sqlite(file);
  for (const pragma of ['journal_mode = WAL', 'synchronous = NORMAL', 'foreign_keys = ON', 'secure_delete = FAST']) {
    client.pragma(pragma);
  }
  const db = drizzle({ client, casing: 'snake_case' });
  migrate(db, { migrationsFolder: bundled('migrations') });
  return db;
}

/** A transaction that outlives a power cut. Plain ones outlive only the daemon, and cost no wait for the disk. */
export function durably<T>(db: Database, work: () => T): T {
  if (db.$client.inTransaction) return work();
  db.$client.pragma('synchronous = FULL');
  try {
    return db.transaction(work);
  } finally {
    db.$client.pragma('synchronous = NORMAL');
  }
}
