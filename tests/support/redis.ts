import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { endTied, spawnTied } from '@reprise/engine/desktop/children';
import { freePort } from './product.ts';
import { until } from './wait.ts';

/** A Redis on loopback that keeps nothing, so it comes back empty. `listen` gives its options for the port. */
export async function startRedis(listen = (port: number) => ['--port', `${port}`]) {
  const port = await freePort();
  let server: ChildProcess;
  const accepts = async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    return socket.destroy();
  };
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    signal: (name: NodeJS.Signals) => server.kill(name),
    kill: () => endTied(server, 'SIGKILL'),
    async start() {
      server = spawnTied('redis-server', ['--bind', '127.0.0.1', '--save', '', ...listen(port)], { stdio: 'ignore' });
      await until('Redis', accepts);
    },
  };
  await redis.start();
  return redis;
}
