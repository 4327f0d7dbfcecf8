// Where a Redis server is, and how to connect to it.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';

const TIMEOUT_MS = 5000;
const START_CHECK_MS = 1000;

export interface RedisAddress {
  /** A URL, or the path of a socket. */
  url: string;
  /** The certificate authority to trust, in PEM. */
  ca?: string;
}

/** The server that the daemons of a fleet share. */
export const sharedRedisAddress = (url: string, caFile?: string): RedisAddress => ({
  url,
  ca: caFile && readFileSync(caFile, 'utf8'),
});

export const connectionOptions = ({ url, ca }: RedisAddress) => ({
  socketTimeout: TIMEOUT_MS,
  connectTimeout: TIMEOUT_MS,
  ...(ca && url.startsWith('rediss:') && { tls: { ca } }),
});

export class RedisClusterError extends Error {
  constructor() {
    super('Redis is in cluster mode, which Reprise does not support. Point REPRISE_REDIS_URL at a single server');
  }
}

/**
 * A cluster answers pings and passes messages on, but refuses every job, whose keys lie in several hash slots. This
 * tries two such keys, because a cluster behind a proxy does not show in `INFO`.
 */
export async function refuseCluster(redis: Redis): Promise<void> {
  await redis.exists('reprise-a', 'reprise-b').catch((error: Error) => {
    if (/^(CROSSSLOT|CLUSTERDOWN|MOVED)\b/.test(error.message)) throw new RedisClusterError();
  });
}

/** Connects once, and rejects with the reason if Redis does not answer, refuses, or is a cluster. */
export async function probeRedis(address: RedisAddress): Promise<void> {
  const redis = new Redis(address.url, { ...connectionOptions(address), retryStrategy: () => null });
  await new Promise((resolve, reject) => {
    redis
      .on('error', reject)
      .ping()
      .then(() => refuseCluster(redis))
      .then(resolve, reject);
  }).finally(() => redis.disconnect());
}

/** Rejects for a cluster only. A daemon may start while its Redis is down or slow, and then waits for it. */
export async function refuseClusterAtStart(address: RedisAddress): Promise<void> {
  await Promise.race([probeRedis(address), sleep(START_CHECK_MS)]).catch((error: unknown) => {
    if (error instanceof RedisClusterError) throw error;
  });
}
