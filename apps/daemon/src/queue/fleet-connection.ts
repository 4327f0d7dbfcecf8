import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { Redis, type RedisOptions } from 'ioredis';
import type { FleetCalls } from '../protocol/fleet.ts';
import { type Message, Rpc, Unheard } from '../protocol/rpc.ts';
import type { FleetKey } from './fleet-key.ts';

const PING_MS = 4000;
const SILENCE_MS = 5000;

export interface RedisAddress {
  /** A URL, or the path of a socket. */
  url: string;
  /** The certificate authority to trust, in PEM. */
  ca?: string;
}

export const fleetRedis = (url: string, caFile?: string): RedisAddress => ({
  url,
  ca: caFile && readFileSync(caFile, 'utf8'),
});

const connectionOptions = ({ url, ca }: RedisAddress) => ({
  socketTimeout: SILENCE_MS,
  connectTimeout: SILENCE_MS,
  ...(ca && url.startsWith('rediss:') && { tls: { ca } }),
});

/** Connects once, and rejects with the reason if Redis does not answer or refuses. */
export async function probeRedis(address: RedisAddress): Promise<void> {
  const redis = new Redis(address.url, { ...connectionOptions(address), retryStrategy: () => null });
  await new Promise((resolve, reject) => {
    redis.on('error', reject).ping().then(resolve, reject);
  }).finally(() => redis.disconnect());
}

/** A process's place in the fleet: sealed calls over Redis's channels. It reconnects for ever, and emits `change`. */
export class Bus extends EventEmitter<{ change: [] }> {
  readonly rpc: Rpc<FleetCalls>;
  readonly redis: Redis;
  readonly #listener: Redis;
  readonly #pinger: NodeJS.Timeout;
  #subscribed = false;
  #lastError = 'not connected yet';

  constructor(
    server: RedisAddress,
    readonly key: FleetKey,
    address: string,
    groups: string[],
  ) {
    super();
    const options = {
      maxRetriesPerRequest: null,
      autoResubscribe: false,
      retryStrategy: (attempt: number) => Math.min(attempt * 25, 1000),
      ...connectionOptions(server),
    } satisfies RedisOptions;
    this.rpc = new Rpc(address, (to, message) => this.#publish(to, message));
    this.redis = new Redis(server.url, options).setMaxListeners(0);
    this.#listener = new Redis(server.url, options);
    for (const connection of [this.redis, this.#listener]) {
      connection.on('error', (error) => this.#changed(error.message));
      connection.on('close', () => {
        if (connection === this.#listener) this.#subscribed = false;
        this.rpc.abandon(new Error('the connection to Redis was lost'));
        this.#changed();
      });
    }
    this.redis.on('ready', () => this.#changed());
    this.#listener.on('ready', () => void this.#subscribe([address, ...groups]));
    this.#listener.on('messageBuffer', (channel: Buffer, sealed: Buffer) => {
      const message = key.open<Message>(channel.toString(), sealed);
      if (message) void this.rpc.receive(message);
    });
    // A server that stops answering is noticed only while an answer is due.
    this.#pinger = setInterval(() => {
      for (const connection of [this.redis, this.#listener]) {
        if (connection.status === 'ready') connection.ping().catch(() => {});
      }
    }, PING_MS);
  }

  get up(): boolean {
    return this.#subscribed && this.redis.status === 'ready';
  }

  get fault(): string | undefined {
    return this.up ? undefined : `Redis cannot be reached: ${this.#lastError}`;
  }

  close(): void {
    clearInterval(this.#pinger);
    this.removeAllListeners();
    this.redis.disconnect();
    this.#listener.disconnect();
  }

  #channel(address: string): string {
    return `${this.key.prefix}:${address}`;
  }

  #changed(error?: string): void {
    this.#lastError = error ?? (this.up ? 'the connection was lost' : this.#lastError);
    this.emit('change');
  }

  async #subscribe(addresses: string[]): Promise<void> {
    try {
      await this.#listener.subscribe(...addresses.map((address) => this.#channel(address)));
      this.#subscribed = true;
      this.#changed();
    } catch (error) {
      this.#changed((error as Error).message);
    }
  }

  async #publish(to: string, message: Message): Promise<void> {
    if (!this.up) throw new Unheard(this.fault);
    const channel = this.#channel(to);
    if (!(await this.redis.publish(channel, this.key.seal(channel, message)))) throw new Unheard(`${to} is not there`);
  }
}
