import { randomUUID } from 'node:crypto';
import { Queue } from 'bullmq';
import type { QueueTicket } from '../protocol/fleet.ts';
import type { FleetConnection } from './fleet-connection.ts';

const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true };

/** Puts this daemon's tickets in BullMQ's queues. */
export class Producer {
  readonly #queues = new Map<string, Queue<string>>();

  constructor(private readonly connection: FleetConnection) {}

  async add(queue: string, count = 1): Promise<void> {
    const owner = this.connection.rpc.address;
    const data = this.connection.key.seal(queue, { owner } satisfies QueueTicket).toString('base64');
    const job = () => ({ name: 'ticket', data, opts: { ...JOB_OPTIONS, jobId: `${owner}_${randomUUID()}` } });
    await this.#queue(queue).addBulk(Array.from({ length: count }, job));
    this.connection.rpc.notify(queue, 'wake', null);
  }

  /** How many of this daemon's tickets wait in the queue. */
  async waiting(queue: string): Promise<number> {
    const ids = await this.#queue(queue).getRanges(['waiting'], 0, -1);
    return ids.filter((id) => id.startsWith(`${this.connection.rpc.address}_`)).length;
  }

  #queue(name: string): Queue<string> {
    let queue = this.#queues.get(name);
    if (!queue) {
      queue = new Queue<string>(name, {
        connection: this.connection.redis,
        prefix: this.connection.key.prefix,
        skipVersionCheck: true,
        skipWaitingForReady: true,
        streams: { events: { maxLen: 100 } },
      });
      // `FleetConnection` already reports the errors of the Redis connection.
      queue.on('error', () => {});
      this.#queues.set(name, queue);
    }
    return queue;
  }
}
