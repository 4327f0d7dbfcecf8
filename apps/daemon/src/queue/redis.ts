// Where a Redis server is, and how to connect to it.
import { readFileSync } from 'node:fs';
import { Redis } from 'ioredis';

const TIMEOUT_MS = 5000;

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

/** Connects once, and rejects with the reason if Redis does not answer or refuses. */
export async function probeRedis(address: RedisAddress): Promise<void> {
  const redis = new Redis(address.url, { ...connectionOptions(address), retryStrategy: () => null });
  await new Promise((resolve, reject) => {
    redis.on('error', reject).ping().then(resolve, reject);
  }).finally(() => redis.disconnect());
}
