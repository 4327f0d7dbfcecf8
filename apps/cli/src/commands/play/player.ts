import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isEnded } from '@reprise/daemon/features/runs/steps';
import type { DesktopInfo, Page, Run, RunEvent, Task } from '@reprise/schema';
import { type Client, Refusal, taskPath, Unreachable } from '../../connection.ts';
import { subscribe } from '../../socket.ts';
import { note } from '../../terminal/output.ts';

/** How long a daemon may be away, as for a restart, before its run is given up for lost. */
const PATIENCE_MS = 120_000;
const RETRY_MS = 500;
const EXPLAIN_MS = 3000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const mayPass = (error: unknown) =>
  error instanceof Unreachable || (error instanceof Refusal && [502, 503, 504].includes(error.status));

/** Starts runs of a task and follows them to their end, across a restart of the daemon. A signal cancels the run. */
export class Player {
  /** A signal came, so no more runs should be started. */
  stopped = false;
  /** Some run was accepted, so the desktop may have been acted on. */
  begun = false;
  #runId?: string;

  constructor(
    private readonly client: Client,
    private readonly task: Task,
  ) {
    for (const signal of SIGNALS) process.on(signal, () => this.#stop());
  }

  /** The key makes it safe to ask again when no answer came. */
  async start(request: object, key: string = randomUUID()): Promise<Run> {
    const headers = { 'idempotency-key': encodeURI(key) };
    const run = await this.#persist(() => this.client.post<Run>(`${taskPath(this.task.id)}/runs`, request, headers));
    this.begun = true;
    return run;
  }

  async follow(started: Run, listener: (event: RunEvent) => void = () => {}): Promise<Run> {
    const { id } = started;
    this.#runId = id;
    if (this.stopped) this.#cancel(id);
    const delayed = setTimeout(() => void this.#explainWait(started), EXPLAIN_MS).unref();
    for (let after = 0; ; await sleep(RETRY_MS)) {
      await subscribe<RunEvent>(this.client, `/runs/${id}/events?after=${after}`, (event) => {
        after = event.seq;
        if (event.type !== 'run.queued') clearTimeout(delayed);
        listener(event);
      }).closed;
      const run = await this.#persist(() => this.client.get<Run>(`/runs/${id}`)).catch((error: Error) => {
        throw new Error(`${error.message}\nHow the run ended is not known. Later, try: reprise show ${id}`);
      });
      if (!isEnded(run.status)) continue;
      this.#runId = undefined;
      return run;
    }
  }

  async #explainWait({ desktop, pool }: Run): Promise<void> {
    const fleet = await this.client.get<Page<DesktopInfo>>('/desktops').catch(() => undefined);
    for (const { name, pools, status, detail } of fleet?.items ?? []) {
      if (pool ? pools.includes(pool) : name === desktop)
        note(`Waiting for "${name}", which is ${status}${detail ? `: ${detail}` : ''}`);
    }
  }

  async #persist<T>(call: () => Promise<T>): Promise<T> {
    for (let failures = 0; ; failures++) {
      try {
        return await call();
      } catch (error) {
        if (!mayPass(error) || failures * RETRY_MS > PATIENCE_MS) throw error;
        if (!failures) note('The daemon does not answer. Waiting for it to come back.');
        await sleep(RETRY_MS);
      }
    }
  }

  #stop(): void {
    if (this.stopped) process.exit(1);
    this.stopped = true;
    if (this.#runId) this.#cancel(this.#runId);
  }

  #cancel(id: string): void {
    note('Cancelling the run. Press Ctrl+C again to leave without waiting.');
    this.#persist(() => this.client.post(`/runs/${id}/cancel`)).catch((error: Error) => note(error.message));
  }
}
