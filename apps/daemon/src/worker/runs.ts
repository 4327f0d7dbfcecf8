import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAssistant } from '@reprise/engine/claude/assistant';
import { Claude } from '@reprise/engine/claude/client';
import { readClaudeSettings } from '@reprise/engine/claude/settings';
import { Failure } from '@reprise/engine/failure';
import { locatorsFor } from '@reprise/engine/locate/table';
import { replay } from '@reprise/engine/replay/replay';
import type { Claim, FleetCalls, Grant, QueueTicket } from '../protocol/fleet.ts';
import type { IpcChannel, WorkerConfig } from '../protocol/ipc.ts';
import { NotDeliveredError } from '../protocol/rpc.ts';
import type { FleetConnection } from '../queue/fleet-connection.ts';
import type { LeasedDesktop } from './desktop-lease.ts';
import { Outbox } from './outbox.ts';

const CLAIM_RETRY_MS = 10_000;
/** The desktop takes its next job after this long, even if the owner has not yet acknowledged the last one's result. */
const DELIVERY_WAIT_MS = 1000;

/** Claims runs from their owners, replays them, and reports back. */
export class RunWorker {
  /** The runs whose result their owner has not acknowledged yet. */
  readonly #runs = new Map<string, { abort: AbortController; outbox: Outbox }>();
  #claiming: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connection: FleetConnection,
    ipc: IpcChannel,
    private readonly config: WorkerConfig,
  ) {
    const steer = async ({ runId, cancel }: Parameters<FleetCalls['steer']>[0]) => {
      // The owner may ask about a run whose grant is still on its way here, and would take "no" to mean that
      // it is lost.
      if (!this.#runs.has(runId)) await this.#claiming;
      if (cancel) this.#runs.get(runId)?.abort.abort();
      return this.#runs.has(runId);
    };
    connection.rpc.handle({ steer });
    ipc.handle({ steer });
  }

  async work(leased: LeasedDesktop, { owner, queue }: QueueTicket & { queue: string }): Promise<void> {
    const claim = { id: randomUUID(), queue, worker: this.connection.rpc.address, desktop: this.config.desktop };
    const claiming = this.#claim(owner, claim, leased.signal).then((grant) => grant && this.#accept(owner, grant));
    this.#claiming = claiming.then(() => {});
    const run = await claiming;
    if (!run) return;
    const { grant, abort, outbox } = run;
    leased.setActivity({ status: 'running', runId: grant.runId, detail: grant.task.name });
    if (leased.signal.aborted) abort.abort(leased.signal.reason);
    leased.signal.addEventListener('abort', () => abort.abort(leased.signal.reason));

    const images = Object.entries(grant.images).map(([id, png]) => [id, Buffer.from(png, 'base64')]);
    const { claude, assistant } = this.#assistantFor(leased.desktop, grant);
    const result = await replay(
      leased.desktop,
      locatorsFor(leased.desktop),
      { ...grant, images: Object.fromEntries(images) },
      {
        signal: abort.signal,
        assistant,
        emit: (event) => outbox.push({ kind: 'event', at: new Date().toISOString(), event }),
        screenshot: (name, jpeg) => outbox.push({ kind: 'screenshot', name, jpeg: jpeg.toString('base64') }),
      },
    );
    const fresh = result.fresh.map((evidence) => ({ ...evidence, png: evidence.png.toString('base64') }));
    // This comes before the result, so that a caller who hears of the run's end can start a recording at once.
    leased.setActivity({ status: 'idle' });
    outbox.push({
      kind: 'outcome',
      outcome: { ...result, fresh, usage: claude?.usage.calls ? claude.usage : undefined },
    });
    await Promise.race([outbox.closed, sleep(DELIVERY_WAIT_MS)]);
  }

  /** Resolves when every owner has all reports. */
  async delivered(): Promise<void> {
    await Promise.all([...this.#runs.values()].map(({ outbox }) => outbox.closed));
  }

  #assistantFor(desktop: LeasedDesktop['desktop'], grant: Grant) {
    const settings = readClaudeSettings(this.config.env);
    if ('off' in settings) return {};
    const claude = new Claude(settings, { capUsd: grant.options.maxCostUsd ?? settings.runUsd });
    return { claude, assistant: createAssistant(claude, locatorsFor(desktop).vision, grant) };
  }

  /** A claim without an answer is repeated, because the owner may have granted a run whose grant then got lost. */
  async #claim(owner: string, claim: Claim, signal: AbortSignal): Promise<Grant | null> {
    const deadline = performance.now() + CLAIM_RETRY_MS;
    for (let first = true; performance.now() < deadline && !signal.aborted; first = false) {
      try {
        return await this.connection.rpc.call(owner, 'claim', claim);
      } catch (error) {
        if (first && error instanceof NotDeliveredError) break;
        await sleep(200);
      }
    }
    return null;
  }

  #accept(owner: string, grant: Grant) {
    const { runId } = grant;
    const { rpc } = this.connection;
    const abort = new AbortController();
    const outbox = new Outbox((offset, reports) =>
      rpc.call(owner, 'report', { runId, worker: rpc.address, offset, reports }),
    );
    this.#runs.set(runId, { abort, outbox });
    void outbox.closed.then(() => {
      abort.abort(new Failure('interrupted', "The run's daemon has given it up"));
      this.#runs.delete(runId);
    });
    return { grant, abort, outbox };
  }
}
