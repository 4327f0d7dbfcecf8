import { messageOf } from '@reprise/engine/failure';
import type { WebhookMessage } from '@reprise/schema';
import { Queue, Worker } from 'bullmq';
import { webhookQueue } from '../../protocol/fleet.ts';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { Log } from '../../system/log.ts';
import { type PeriodicJob, startPeriodicJob } from '../../system/periodic-job.ts';
import type { RunStore } from '../runs/store.ts';
import type { Delivery, WebhookStore } from './store.ts';

const CHECK_EVERY_MS = 1000;
const ANSWER_TIMEOUT_MS = 15_000;
const AT_ONCE = 8;
const MOST_QUEUED = 200;
/** A job that no worker has taken after this long is taken to be lost with Redis's memory. */
const LOST_MS = 30_000;

interface Dependencies {
  webhooks: WebhookStore;
  runs: RunStore;
  connection: FleetConnection;
  log: Log;
}

/**
 * Delivers what is owed to webhooks. As with runs, SQLite is the truth: a job in BullMQ only names a message, and one
 * that is lost is added again.
 */
export class WebhookSender {
  readonly #job: PeriodicJob;
  readonly #queuedAt = new Map<string, number>();
  readonly #sending = new Set<string>();
  readonly #stopping = new AbortController();
  #bull?: { queue: Queue<string>; worker: Worker<string> };

  constructor(private readonly deps: Dependencies) {
    const { runs, webhooks, connection, log } = deps;
    this.#job = startPeriodicJob(
      CHECK_EVERY_MS,
      () => this.#queueDue(),
      (err) => log.warn({ err }, 'could not queue the webhooks'),
    );
    runs.on('ending', ({ id, status, options }) => options.dryRun || webhooks.owe(id, status));
    runs.on('ended', this.#job.trigger);
    connection.on('change', () => this.#queuedAt.clear());
  }

  stop(): void {
    this.#stopping.abort();
    this.#job.stop();
    this.#bull?.worker.close(true).catch(() => {});
  }

  /** The worker needs a connection of its own, so it is made only when there is a first message. */
  #queue(): Queue<string> {
    const { connection, log } = this.deps;
    const name = webhookQueue(connection.rpc.address);
    const options = { connection: connection.redis, prefix: connection.key.prefix, skipVersionCheck: true };
    const attempt = (id: string) =>
      this.#attempt(id).catch((err) => log.warn({ err }, 'could not look after a webhook'));
    // `FleetConnection` already reports the errors of the Redis connection.
    this.#bull ??= {
      queue: new Queue<string>(name, { ...options, streams: { events: { maxLen: 100 } } }).on('error', () => {}),
      worker: new Worker<string>(name, ({ data }) => attempt(data), { ...options, concurrency: AT_ONCE }).on(
        'error',
        () => {},
      ),
    };
    return this.#bull.queue;
  }

  async #queueDue(): Promise<void> {
    const { webhooks, connection } = this.deps;
    if (!connection.up) return;
    const isQueued = (id: string) =>
      this.#sending.has(id) || performance.now() - (this.#queuedAt.get(id) ?? -LOST_MS) < LOST_MS;
    const ids = webhooks.due(MOST_QUEUED).flatMap(({ id }) => (isQueued(id) ? [] : [id]));
    if (!ids.length) return;
    for (const id of ids) this.#queuedAt.set(id, performance.now());
    await this.#queue().addBulk(
      ids.map((data) => ({ name: 'deliver', data, opts: { removeOnComplete: true, removeOnFail: true } })),
    );
  }

  async #attempt(id: string): Promise<void> {
    const { webhooks, log } = this.deps;
    this.#queuedAt.delete(id);
    const delivery = this.#stopping.signal.aborted ? undefined : webhooks.delivery(String(id));
    if (!delivery || delivery.dueAt > Date.now() || this.#sending.has(id)) return;
    this.#sending.add(id);
    try {
      const error = await this.#post(delivery).catch(
        (cause: Error) => `No answer came: ${messageOf(cause.cause ?? cause)}`,
      );
      if (this.#stopping.signal.aborted) return;
      const triesAgain = webhooks.noteAttempt(delivery, error);
      if (error)
        log.warn(
          { webhookId: delivery.webhookId, runId: delivery.runId, triesAgain, error },
          'a webhook was not delivered',
        );
    } finally {
      this.#sending.delete(id);
    }
  }

  /** Resolves with why it was refused, if it was. */
  async #post({ id, webhookId, runId }: Delivery): Promise<string | undefined> {
    const { Webhook } = await import('standardwebhooks');
    const endpoint = this.deps.webhooks.endpointOf(webhookId);
    if (!endpoint) return 'Its address cannot be read, because the file secrets.key has changed';
    const [run, now] = [this.deps.runs.get(runId), new Date()];
    const body = JSON.stringify({
      type: 'run.finished',
      timestamp: run.endedAt ?? run.createdAt,
      data: run,
    } satisfies WebhookMessage);
    const response = await fetch(endpoint.url, {
      method: 'POST',
      body,
      headers: {
        'content-type': 'application/json',
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
        'webhook-signature': new Webhook(endpoint.secret).sign(id, now, body),
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok ? undefined : `It answered ${response.status}`;
  }
}
