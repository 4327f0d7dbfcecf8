// A backup is a tar file of a home, as it was at one moment. It needs no daemon, and disturbs none.
import { existsSync } from 'node:fs';
import { link, mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { messageOf } from '@reprise/engine/failure';
import { create, extract } from 'tar';
import { makeHome } from '../../config/home.ts';
import { openDatabase } from '../../db/database.ts';
import { deliveries } from '../../db/tables.ts';
import { lockFile } from '../../system/lock.ts';
import { openSqlite } from '../../system/sqlite.ts';
import { EventLog } from '../events/log.ts';
import { RunStore } from '../runs/store.ts';

const DATABASE = 'reprise.db';
/** The daemon's id stays behind, so that a restored copy can run beside the original. */
const FILES = ['images', 'recordings', 'screenshots', 'artifacts', 'secrets.key'];
/** A home that has its own keeps them. */
const SETTINGS = ['token', 'env'];

/** Hard links cost no room, and keep a file that the daemon deletes while the backup is written. */
async function linkAll(from: string, to: string): Promise<void> {
  try {
    const entries = await readdir(from).catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOTDIR' ? undefined : Promise.reject(error),
    );
    if (!entries) return await link(from, to);
    await mkdir(to, { mode: 0o700 });
    for (const name of entries) await linkAll(join(from, name), join(to, name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}

export async function backUp(home: string, file: string): Promise<void> {
  if (!existsSync(join(home, DATABASE))) throw new Error(`${home} has no database, so there is nothing to back up`);
  if (!existsSync(dirname(resolve(file)))) throw new Error(`The folder of ${file} does not exist`);
  const copy = await mkdtemp(join(home, 'backup-'));
  const partial = `${file}.partial`;
  try {
    // One transaction, so a daemon that goes on writing cannot hold it up.
    const db = openSqlite(join(home, DATABASE), { readonly: true });
    try {
      db.prepare('vacuum into ?').run(join(copy, DATABASE));
    } finally {
      db.close();
    }
    for (const name of [...FILES, ...SETTINGS]) await linkAll(join(home, name), join(copy, name));
    await writeFile(partial, '', { mode: 0o600 });
    await create({ file: partial, cwd: copy, gzip: /\.t?gz$/.test(file), strict: true }, await readdir(copy));
    await rename(partial, file);
  } finally {
    await Promise.all([rm(copy, { recursive: true, force: true }), rm(partial, { force: true })]);
  }
}

/** What had not ended at the backup may have been done since, and the same goes for its messages to webhooks. */
function endUnfinishedWork(file: string): void {
  const db = openDatabase(file);
  try {
    if (db.$client.pragma('quick_check', { simple: true }) !== 'ok') throw new Error('its database is damaged');
    const runs = new RunStore(db, new EventLog(db));
    const message = 'The run had not ended when the backup was made. It may have been done since, and is not repeated';
    for (const id of runs.notEnded()) runs.end(id, 'interrupted', { code: 'interrupted', message });
    db.delete(deliveries).run();
  } finally {
    db.$client.close();
  }
}

export async function restore(home: string, file: string): Promise<void> {
  makeHome(home);
  const unlock = lockFile(join(home, 'daemon.lock'), 0);
  if (!unlock || existsSync(join(home, DATABASE))) {
    unlock?.();
    throw new Error(`${home} is not empty. Stop its daemon and move it away, or set REPRISE_HOME to another folder`);
  }
  const copy = await mkdtemp(join(home, 'restore-'));
  try {
    const isPlain = (_: string, entry: object) =>
      'type' in entry && ['File', 'Directory', 'Link'].includes(String(entry.type));
    await extract({ file, cwd: copy, strict: true, preserveOwner: false, filter: isPlain });
    if (!existsSync(join(copy, DATABASE))) throw new Error('it has no database of Reprise');
    endUnfinishedWork(join(copy, DATABASE));
    // The database comes last, because a home counts as empty until it has one.
    for (const name of [...FILES, ...SETTINGS.filter((it) => !existsSync(join(home, it))), DATABASE]) {
      if (!existsSync(join(copy, name))) continue;
      await rm(join(home, name), { recursive: true, force: true });
      await rename(join(copy, name), join(home, name));
    }
  } catch (error) {
    throw new Error(`${file} cannot be restored: ${messageOf(error)}`);
  } finally {
    await rm(copy, { recursive: true, force: true });
    unlock();
  }
}
