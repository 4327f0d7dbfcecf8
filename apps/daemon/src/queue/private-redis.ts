import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Log } from '../system/log.ts';
import { RestartingProcess } from '../system/restarting-process.ts';

/** Linux allows 107 bytes. In a home with a longer path, the socket goes in a temporary folder. */
const LONGEST_SOCKET_PATH = 100;

/** The path of Redis's server, or of its fork Valkey's. */
export const findRedisServer = (env: NodeJS.ProcessEnv): string | undefined =>
  ['redis-server', 'valkey-server']
    .flatMap((name) => (env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)))
    .find((file) => existsSync(file));

function socketFolder(home: string, name: string): string {
  const dir = join(home, 'redis');
  if (Buffer.byteLength(join(dir, name)) > LONGEST_SOCKET_PATH) return mkdtempSync(join(tmpdir(), 'reprise-'));
  rmSync(dir, { recursive: true, force: true });
  mkdirSync(dir, { mode: 0o700 });
  return dir;
}

/** A Redis for this daemon alone: on a socket in its home, with nothing on disk, and gone when the daemon is. */
export function startPrivateRedis(
  home: string,
  env: NodeJS.ProcessEnv,
  log: Log,
): { url: string; stop(): Promise<void> } {
  const server = findRedisServer(env);
  if (!server) throw new Error('redis-server is not installed. Install it, or set REPRISE_REDIS_URL');
  // The last daemon's Redis may still be exiting, and then removes its socket. So each daemon's socket
  // has its own name.
  const name = `${process.pid}.sock`;
  const dir = socketFolder(home, name);
  const url = join(dir, name);
  const options = ['--port', '0', '--unixsocket', url, '--unixsocketperm', '600', '--save', '', '--hz', '2'];
  const child = new RestartingProcess(
    () =>
      spawn(
        'setpriv',
        ['--pdeathsig', 'KILL', server, ...options, '--client-output-buffer-limit', 'pubsub 512mb 0 0'],
        {
          cwd: dir,
          env: { PATH: env.PATH },
          stdio: ['ignore', 'ignore', 'inherit'],
          detached: true,
        },
      ),
    (how) => log.error({ how }, 'the private Redis ended; starting it again'),
  );
  void child.keepRunning();
  return {
    url,
    async stop() {
      await child.stop(0);
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
