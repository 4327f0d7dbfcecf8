// A PostgreSQL server on a port of its own, with nothing kept.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { endTied, spawnTied } from '@reprise/engine/desktop/children';
import pg from 'pg';
import { freePort } from './product.ts';
import { until } from './wait.ts';

const VERSIONS = '/usr/lib/postgresql';

export async function startPostgres(password: string) {
  const bin = join(VERSIONS, readdirSync(VERSIONS).sort().at(-1), 'bin');
  const [dir, port] = [mkdtempSync(join(tmpdir(), 'postgres-')), await freePort()];
  chmodSync(dir, 0o777);
  // It refuses to run as root.
  const asUser = process.getuid() === 0 ? ['--reuid=65534', '--regid=65534', '--clear-groups', '--pdeathsig=TERM'] : [];
  const data = join(dir, 'data');
  execFileSync(
    'setpriv',
    [
      ...asUser,
      join(bin, 'initdb'),
      '-D',
      data,
      '-U',
      'admin',
      '--no-sync',
      '--auth-host=scram-sha-256',
      '--auth-local=trust',
    ],
    { cwd: dir, stdio: 'ignore' },
  );
  const server = spawnTied(
    'setpriv',
    [...asUser, join(bin, 'postgres'), '-D', data, '-p', `${port}`, '-k', dir, '-h', '127.0.0.1', '-F'],
    { cwd: dir, stdio: 'ignore' },
  );
  const admin = await until('PostgreSQL', async () => {
    const client = new pg.Client({ host: dir, port, user: 'admin', database: 'postgres' });
    await client.connect();
    return client;
  });
  await admin.query(`alter user admin password ${admin.escapeLiteral(password)}`);
  return {
    port,
    admin,
    async stop() {
      await admin.end();
      await endTied(server, 'SIGINT');
      rmSync(dir, { recursive: true });
    },
  };
}
