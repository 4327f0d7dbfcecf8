import { randomUUID } from 'node:crypto';
import { Queue } from 'bullmq';
import type { Ticket } from '../protocol/fleet.ts';
import type { Bus } from './fleet-connection.ts';

const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true };

/** Puts this daemon's tickets in BullMQ's queues. */
export class Producer {
  readonly #queues = new Map<string, Queue<string>>();

  constructor(private readonly bus: Bus) {}

  async add(queue: string, count = 1): Promise<void> {
    const owner = this.bus.rpc.address;
    const data = this.bus.key.seal(queue, { owner } satisfies Ticket).toString('base64');
    const job = () => ({ name: 'ticket', data, opts: { ...JOB_OPTIONS, jobId: `${owner}_${randomUUID()}` } });
    await this.#queue(queue).addBulk(Array.from({ length: count }, job));
    this.bus.rpc.tell(queue, 'wake', null);
  }

  /** How many of this daemon's tickets wait there. */
  async waiting(queue: string): Promise<number> {
    const ids = await this.#queue(queue).getRanges(['waiting'], 0, -1);
    return ids.filter((id) => id.startsWith(`${this.bus.rpc.address}_`)).length;
  }

  #queue(name: string): Queue<string> {
    let queue = this.#queues.get(name);
    if (!queue) {
      queue = new Queue<string>(name, {
        connection: this.bus.redis,
        prefix: this.bus.key.prefix,
        skipVersionCheck: true,
        skipWaitingForReady: true,
        streams: { events: { maxLen: 100 } },
      });
      // The bus reports what is wrong with the connection.
      queue.on('error', () => {});
      this.#queues.set(name, queue);
    }
    return queue;
  }
}
