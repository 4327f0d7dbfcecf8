import { EventEmitter } from 'node:events';
import { Redis, type RedisOptions } from 'ioredis';
import type { FleetCalls } from '../protocol/fleet.ts';
import { type Message, NotDeliveredError, Rpc } from '../protocol/rpc.ts';
import type { FleetKey } from './fleet-key.ts';
import { connectionOptions, type RedisAddress, RedisClusterError, refuseCluster } from './redis.ts';

const PING_MS = 4000;

/**
 * One process's connection to the fleet's Redis. `rpc` makes calls, encrypted with the fleet's key, over Redis's
 * channels. It keeps reconnecting, and emits `change` whenever `up` or `fault` may have changed.
 */
export class FleetConnection extends EventEmitter<{ change: [] }> {
  readonly rpc: Rpc<FleetCalls>;
  readonly redis: Redis;
  /** A connection that subscribes to channels can do nothing else, so there are two. */
  readonly #subscriber: Redis;
  readonly #pinger: NodeJS.Timeout;
  #subscribed = false;
  #lastError = 'not connected yet';
  #clusterFault: string | undefined;

  /** The process receives the calls to its own `address`, and those to each of its `groups`. */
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
    this.#subscriber = new Redis(server.url, options);
    for (const redis of [this.redis, this.#subscriber]) {
      redis.on('error', (error) => this.#changed(error.message));
      redis.on('close', () => {
        if (redis === this.#subscriber) {
          this.#subscribed = false;
          this.#clusterFault = undefined;
        }
        this.rpc.rejectPendingCalls(new Error('the connection to Redis was lost'));
        this.#changed();
      });
    }
    this.redis.on('ready', () => this.#changed());
    this.#subscriber.on('ready', () => void this.#subscribe([address, ...groups]));
    this.#subscriber.on('messageBuffer', (channel: Buffer, sealed: Buffer) => {
      const message = key.open<Message>(channel.toString(), sealed);
      if (message) void this.rpc.receive(message);
    });
    // The socket's timeout runs only while an answer is due, so without pings a frozen server would go unnoticed.
    this.#pinger = setInterval(() => {
      for (const redis of [this.redis, this.#subscriber]) {
        if (redis.status === 'ready') redis.ping().catch(() => {});
      }
    }, PING_MS);
  }

  get up(): boolean {
    return this.#subscribed && this.redis.status === 'ready';
  }

  get fault(): string | undefined {
    return this.up ? undefined : (this.#clusterFault ?? `Redis cannot be reached: ${this.#lastError}`);
  }

  close(): void {
    clearInterval(this.#pinger);
    this.removeAllListeners();
    this.redis.disconnect();
    this.#subscriber.disconnect();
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
      await refuseCluster(this.#subscriber);
      await this.#subscriber.subscribe(...addresses.map((address) => this.#channel(address)));
      this.#subscribed = true;
      this.#changed();
    } catch (error) {
      if (error instanceof RedisClusterError) this.#clusterFault = error.message;
      this.#changed((error as Error).message);
    }
  }

  async #publish(to: string, message: Message): Promise<void> {
    if (!this.up) throw new NotDeliveredError(this.fault);
    const channel = this.#channel(to);
    if (!(await this.redis.publish(channel, this.key.seal(channel, message))))
      throw new NotDeliveredError(`${to} is not there`);
  }
}
