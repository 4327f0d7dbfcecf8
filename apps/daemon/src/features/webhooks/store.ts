import { randomBytes, randomUUID } from 'node:crypto';
import { LIMITS, type NewWebhook, type RunStatus, type Webhook, type WebhookRequest } from '@reprise/schema';
import { asc, count, desc, eq, lte } from 'drizzle-orm';
import { type Database, durableTransaction } from '../../db/database.ts';
import { deliveries, webhooks } from '../../db/tables.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { FleetKey } from '../../queue/fleet-key.ts';

/** The waits before each further attempt, in seconds. They come to about a day. */
const RETRY_S = [3, 10, 60, 300, 1800, 7200, 18_000, 28_800, 28_800];

/** Both are kept encrypted, because the address of a chat's webhook is itself a secret. */
interface Endpoint {
  url: string;
  secret: string;
}

export type Delivery = typeof deliveries.$inferSelect;

/** Webhooks, and the messages that are owed to them. A message stays here until it is delivered or given up. */
export class WebhookStore {
  constructor(
    private readonly db: Database,
    private readonly key: FleetKey,
  ) {}

  create({ url, status }: WebhookRequest): NewWebhook {
    const { username, password } = new URL(url);
    if (username || password)
      throw new ApiError('invalid_request', 'url: it cannot hold a user or a password. Check the signature instead');
    if (this.list().length >= LIMITS.webhooks)
      throw new ApiError('invalid_request', `A daemon has at most ${LIMITS.webhooks} webhooks`);
    const [id, secret] = [randomUUID(), `whsec_${randomBytes(32).toString('base64')}`];
    const createdAt = new Date().toISOString();
    const sealed = this.key.seal(id, { url, secret } satisfies Endpoint);
    durableTransaction(this.db, () => this.db.insert(webhooks).values({ id, status, sealed, createdAt }).run());
    return { id, url, status, createdAt, pending: 0, lastError: null, secret };
  }

  list(): Webhook[] {
    const rows = this.db.select().from(webhooks).orderBy(desc(webhooks.serial)).all();
    return rows.map(({ id, status, createdAt, lastError }) => ({
      id,
      url: this.endpointOf(id)?.url ?? '',
      status: status ?? undefined,
      createdAt,
      pending:
        this.db.select({ count: count() }).from(deliveries).where(eq(deliveries.webhookId, id)).get()?.count ?? 0,
      lastError,
    }));
  }

  delete(id: string): void {
    if (!durableTransaction(this.db, () => this.db.delete(webhooks).where(eq(webhooks.id, id)).run()).changes)
      notFound('webhook', id);
  }

  endpointOf(id: string): Endpoint | undefined {
    const row = this.db.select({ sealed: webhooks.sealed }).from(webhooks).where(eq(webhooks.id, id)).get();
    return row && this.key.open<Endpoint>(id, row.sealed);
  }

  /** Call it inside the transaction that ends the run, so that no crash can come between the two. */
  owe(runId: string, ending: RunStatus): void {
    for (const { id, status } of this.db.select({ id: webhooks.id, status: webhooks.status }).from(webhooks).all()) {
      if (status && !status.some((it) => it === ending)) continue;
      this.db
        .insert(deliveries)
        .values({ id: `msg_${randomUUID()}`, webhookId: id, runId, dueAt: 0 })
        .run();
    }
  }

  due(most: number): Delivery[] {
    return this.db
      .select()
      .from(deliveries)
      .where(lte(deliveries.dueAt, Date.now()))
      .orderBy(asc(deliveries.dueAt), asc(deliveries.serial))
      .limit(most)
      .all();
  }

  delivery(id: string): Delivery | undefined {
    return this.db.select().from(deliveries).where(eq(deliveries.id, id)).get();
  }

  /** Without an error, the attempt succeeded. Returns whether there will be another. */
  noteAttempt({ id, webhookId, attempts }: Delivery, error?: string): boolean {
    const wait = error === undefined ? undefined : RETRY_S[attempts];
    this.db.transaction(() => {
      this.db
        .update(webhooks)
        .set({ lastError: error ?? null })
        .where(eq(webhooks.id, webhookId))
        .run();
      if (wait === undefined) this.db.delete(deliveries).where(eq(deliveries.id, id)).run();
      else
        this.db
          .update(deliveries)
          .set({ attempts: attempts + 1, dueAt: Date.now() + wait * 1000 })
          .where(eq(deliveries.id, id))
          .run();
    });
    return wait !== undefined;
  }
}
