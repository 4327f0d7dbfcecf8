import { randomUUID } from 'node:crypto';
import { Worker } from 'bullmq';
import type { QueueTicket } from '../protocol/fleet.ts';
import type { FleetConnection } from '../queue/fleet-connection.ts';

/**
 * Takes tickets from several BullMQ queues, one at a time. It fetches them by hand, because BullMQ's own processing
 * would take a ticket from each queue at once, while a desktop can do only one thing.
 */
export class Consumer {
  readonly #workers: Worker<string>[];

  constructor(
    private readonly connection: FleetConnection,
    queues: string[],
    private readonly warn: (message: string) => void,
  ) {
    this.#workers = queues.map((queue) => {
      const worker = new Worker<string>(queue, null, {
        connection: connection.redis,
        prefix: connection.key.prefix,
        skipVersionCheck: true,
        maxStalledCount: 0,
      });
      // `FleetConnection` already reports the errors of the Redis connection.
      worker.on('error', () => {});
      worker.startStalledCheckTimer().catch(() => {});
      return worker;
    });
  }

  /** The queues take turns. A ticket is removed at once, because its owner adds another if no claim follows. */
  async next(): Promise<(QueueTicket & { queue: string }) | undefined> {
    for (const worker of [...this.#workers]) {
      const ticket = await this.#take(worker);
      if (!ticket) continue;
      this.#workers.push(...this.#workers.splice(this.#workers.indexOf(worker), 1));
      return { ...ticket, queue: worker.name };
    }
    return undefined;
  }

  async #take(worker: Worker<string>): Promise<QueueTicket | undefined> {
    for (;;) {
      const token = randomUUID();
      const job = await worker.getNextJob(token, { block: false });
      if (!job) return undefined;
      job.moveToCompleted(null, token, false).catch(() => {});
      const sealed = Buffer.from(typeof job.data === 'string' ? job.data : '', 'base64');
      const ticket = this.connection.key.open<QueueTicket>(worker.name, sealed);
      if (ticket) return ticket;
      this.warn(`dropped a job in ${worker.name} that was not sealed with the fleet's key`);
    }
  }
}
