import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, hasEnded, RefusedError, UnreachableError } from '@reprise/client';
import type { Run, RunEvent, RunRequest } from '@reprise/schema';
import { note } from '../../terminal/output.ts';

/** How long the daemon may be away, as for a restart, before the command gives up. */
const GIVE_UP_MS = 120_000;
const RETRY_MS = 500;
/** A run that is still queued after this long gets a line that says what its desktop is doing. */
const EXPLAIN_WAIT_MS = 3000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A proxy answers with one of these statuses while the daemon behind it restarts. */
const isTemporary = (error: unknown) =>
  error instanceof UnreachableError || (error instanceof RefusedError && [502, 503, 504].includes(error.status));

/** Starts runs and follows them to their end, across a restart of the daemon. A signal cancels the run. */
export class TaskRunner {
  /** A signal came, so no more runs should be started. */
  stopped = false;
  /** The daemon accepted a run, so the desktop may have been acted on. */
  hasStartedRun = false;
  #currentRunId?: string;

  constructor(private readonly client: Client) {
    for (const signal of SIGNALS) process.on(signal, () => this.#onSignal());
  }

  /** Every request has an idempotency key, so that repeating one whose answer was lost starts no second run. */
  async start(task: string, request: Partial<RunRequest>, idempotencyKey: string = randomUUID()): Promise<Run> {
    const run = await this.#withRetries(() => this.client.runs.start(task, request, { idempotencyKey }));
    this.hasStartedRun = true;
    return run;
  }

  /** Hands the run's events to `listener`, and resolves with the run once it has ended. */
  async follow(
    started: Run,
    listener: (event: RunEvent) => void = () => {},
    { explainsWait = true } = {},
  ): Promise<Run> {
    const { id } = started;
    this.#currentRunId = id;
    if (this.stopped) this.#cancel(id);
    const explanation = setTimeout(() => explainsWait && void this.#explainWait(started), EXPLAIN_WAIT_MS).unref();
    let last: RunEvent | undefined;
    const readEvents = async () => {
      try {
        for await (const event of this.client.events.ofRun(id, { after: last?.seq ?? 0 })) {
          last = event;
          if (event.type !== 'run.queued') clearTimeout(explanation);
          listener(event);
        }
      } catch (error) {
        // The request for the run finds out whether the daemon is only away for a while.
        if (!(error instanceof UnreachableError || error instanceof RefusedError)) throw error;
      }
    };
    for (; ; await sleep(RETRY_MS)) {
      await readEvents();
      const run = await this.#withRetries(() => this.client.runs.get(id)).catch((error: Error) => {
        throw new Error(`${error.message}\nHow the run ended is not known. Later, try: reprise show ${id}`);
      });
      if (!hasEnded(run)) continue;
      // The run may have ended while the daemon was away, and its last events are still to be told.
      if (last?.type !== 'run.finished') await readEvents();
      this.#currentRunId = undefined;
      return run;
    }
  }

  async #explainWait({ desktop, pool, options }: Run): Promise<void> {
    if (options.isolated) return note('Waiting until one of the isolated runs before it has ended');
    for (const { name, pools, status, detail } of await this.client.desktops.listAll().catch(() => [])) {
      if (pool ? pools.includes(pool) : name === desktop)
        note(`Waiting for "${name}", which is ${status}${detail ? `: ${detail}` : ''}`);
    }
  }

  async #withRetries<T>(call: () => Promise<T>): Promise<T> {
    for (let failures = 0; ; failures++) {
      try {
        return await call();
      } catch (error) {
        if (!isTemporary(error) || failures * RETRY_MS > GIVE_UP_MS) throw error;
        if (!failures) note('The daemon does not answer. Waiting for it to come back.');
        await sleep(RETRY_MS);
      }
    }
  }

  #onSignal(): void {
    if (this.stopped) process.exit(1);
    this.stopped = true;
    if (this.#currentRunId) this.#cancel(this.#currentRunId);
  }

  #cancel(id: string): void {
    note('Cancelling the run. Press Ctrl+C again to leave without waiting.');
    this.#withRetries(() => this.client.runs.cancel(id)).catch((error: Error) => note(error.message));
  }
}
