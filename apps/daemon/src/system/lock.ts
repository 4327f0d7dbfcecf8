import { chmodSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

/**
 * Takes a lock that the kernel gives up when this process ends, however it ends. Node has no `flock`; SQLite has.
 * Returns the way to release it, or `undefined` if another process still holds it after `waitMs`.
 */
export function lockFile(path: string, waitMs: number): (() => void) | undefined {
  const file = new Sqlite(path, { timeout: waitMs });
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
