import { closeSync, openSync } from 'node:fs';
import { bundled } from '@reprise/engine/bundled';
import type Sqlite from 'better-sqlite3';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { migrate } from 'drizzle-orm/better-sqlite3/migrator';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { openSqlite } from '../system/sqlite.ts';

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

export function openDatabase(file: string): Database {
  // SQLite would create the file so that other users can read it.
  closeSync(openSync(file, 'a', 0o600));
  return setUpDatabase(openSqlite(file), bundled('migrations'));
}

/** This release would not keep up what a newer one has added, so it must not write to such a database. */
function refuseNewer(client: Sqlite.Database, migrationsFolder: string): void {
  if (!client.prepare("select 1 from sqlite_master where name = '__drizzle_migrations'").get()) return;
  const applied = client.prepare('select max(created_at) from __drizzle_migrations').pluck().get();
  if (readMigrationFiles({ migrationsFolder }).some(({ folderMillis }) => folderMillis >= Number(applied))) return;
  throw new Error(
    `The database ${client.name} was written by a newer release of Reprise. Install that release, or restore an older backup`,
  );
}

/** Sets the connection's options, and brings its tables up to date. */
export function setUpDatabase(client: Sqlite.Database, migrationsFolder: string): Database {
  refuseNewer(client, migrationsFolder);
  for (const pragma of ['journal_mode = WAL', 'synchronous = NORMAL', 'foreign_keys = ON', 'secure_delete = FAST']) {
    client.pragma(pragma);
  }
  const db = drizzle({ client, casing: 'snake_case' });
  migrate(db, { migrationsFolder });
  return db;
}

/**
 * A transaction that waits for the disk, and so survives a power cut. A plain one survives only a crash of the daemon.
 */
export function durableTransaction<T>(db: Database, work: () => T): T {
  if (db.$client.inTransaction) return work();
  db.$client.pragma('synchronous = FULL');
  try {
    return db.transaction(work);
  } finally {
    db.$client.pragma('synchronous = NORMAL');
  }
}
