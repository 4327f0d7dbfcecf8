import { randomUUID } from 'node:crypto';
import { Worker } from 'bullmq';
import type { Ticket } from '../protocol/fleet.ts';
import type { Bus } from '../queue/fleet-connection.ts';

/** Takes tickets from several BullMQ queues, one at a time. Workers with processors would each take one at once. */
export class Consumer {
  readonly #workers: Worker<string>[];

  constructor(
    private readonly bus: Bus,
    queues: string[],
    private readonly warn: (message: string) => void,
  ) {
    this.#workers = queues.map((queue) => {
      const worker = new Worker<string>(queue, null, {
        connection: bus.redis,
        prefix: bus.key.prefix,
        skipVersionCheck: true,
        maxStalledCount: 0,
      });
      // The bus reports what is wrong with the connection.
      worker.on('error', () => {});
      worker.startStalledCheckTimer().catch(() => {});
      return worker;
    });
  }

  /** The queues take turns. A ticket leaves Redis at once: if nothing comes of it, its owner adds another. */
  async next(): Promise<(Ticket & { queue: string }) | undefined> {
    for (const worker of [...this.#workers]) {
      const ticket = await this.#take(worker);
      if (!ticket) continue;
      this.#workers.push(...this.#workers.splice(this.#workers.indexOf(worker), 1));
      return { ...ticket, queue: worker.name };
    }
    return undefined;
  }

  async #take(worker: Worker<string>): Promise<Ticket | undefined> {
    for (;;) {
      const token = randomUUID();
      const job = await worker.getNextJob(token, { block: false });
      if (!job) return undefined;
      job.moveToCompleted(null, token, false).catch(() => {});
      const sealed = Buffer.from(typeof job.data === 'string' ? job.data : '', 'base64');
      const ticket = this.bus.key.open<Ticket>(worker.name, sealed);
      if (ticket) return ticket;
      this.warn(`dropped a job in ${worker.name} that was not sealed with the fleet's key`);
    }
  }
}
