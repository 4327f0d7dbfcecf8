import { chmodSync } from 'node:fs';
import { openSqlite } from './sqlite.ts';

/**
 * Takes a lock that the kernel releases when this process ends, even by a crash. Node cannot lock a file, so SQLite does.
 * Returns a function that releases it, or `undefined` if another process still holds it after `waitMs`.
 */
export function lockFile(path: string, waitMs: number): (() => void) | undefined {
  const file = openSqlite(path, { timeout: waitMs });
  chmodSync(path, 0o600);
  try {
    file.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    file.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
  const release = () => void file.close();
  // The listener also keeps the garbage collector from closing the file.
  process.once('exit', release);
  return release;
}
