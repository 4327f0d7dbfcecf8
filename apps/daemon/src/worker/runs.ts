import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAssistant } from '@reprise/engine/claude/assistant';
import { Claude } from '@reprise/engine/claude/client';
import { readClaudeSettings } from '@reprise/engine/claude/settings';
import { Failure } from '@reprise/engine/failure';
import { locatorsFor } from '@reprise/engine/locate/table';
import { replay } from '@reprise/engine/replay/replay';
import type { Claim, FleetCalls, Grant, Ticket } from '../protocol/fleet.ts';
import type { Link, WorkerConfig } from '../protocol/ipc.ts';
import { Unheard } from '../protocol/rpc.ts';
import type { Bus } from '../queue/fleet-connection.ts';
import type { Turn } from './desktop-lease.ts';
import { Outbox } from './outbox.ts';

const CLAIM_PATIENCE_MS = 10_000;
const HANDOVER_MS = 1000;

/** Does runs, in the worker process. */
export class ReplayWorker {
  /** The runs whose outcome their owner has not acknowledged yet. */
  readonly #runs = new Map<string, { abort: AbortController; outbox: Outbox }>();
  #claiming: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly bus: Bus,
    link: Link,
    private readonly config: WorkerConfig,
  ) {
    const steer = async ({ runId, cancel }: Parameters<FleetCalls['steer']>[0]) => {
      // The grant for this very run may be on its way.
      if (!this.#runs.has(runId)) await this.#claiming;
      if (cancel) this.#runs.get(runId)?.abort.abort();
      return this.#runs.has(runId);
    };
    bus.rpc.handle({ steer });
    link.handle({ steer });
  }

  async work(turn: Turn, { owner, queue }: Ticket & { queue: string }): Promise<void> {
    const claim = { id: randomUUID(), queue, worker: this.bus.rpc.address, desktop: this.config.desktop };
    const claiming = this.#claim(owner, claim, turn.signal).then((grant) => grant && this.#accept(owner, grant));
    this.#claiming = claiming.then(() => {});
    const run = await claiming;
    if (!run) return;
    const { grant, abort, outbox } = run;
    turn.show({ status: 'running', runId: grant.runId, detail: grant.task.name });
    if (turn.signal.aborted) abort.abort(turn.signal.reason);
    turn.signal.addEventListener('abort', () => abort.abort(turn.signal.reason));

    const images = Object.entries(grant.images).map(([id, png]) => [id, Buffer.from(png, 'base64')]);
    const { claude, assistant } = this.#assistantFor(turn.desktop, grant);
    const outcome = await replay(
      turn.desktop,
      locatorsFor(turn.desktop),
      { ...grant, images: Object.fromEntries(images) },
      {
        signal: abort.signal,
        assistant,
        emit: (event) => outbox.push({ kind: 'event', at: new Date().toISOString(), event }),
        screenshot: (name, jpeg) => outbox.push({ kind: 'screenshot', name, jpeg: jpeg.toString('base64') }),
      },
    );
    const fresh = outcome.fresh.map((evidence) => ({ ...evidence, png: evidence.png.toString('base64') }));
    // Whoever hears that the run has ended must find the desktop free.
    turn.show({ status: 'idle' });
    outbox.push({
      kind: 'outcome',
      outcome: { ...outcome, fresh, usage: claude?.usage.calls ? claude.usage : undefined },
    });
    await Promise.race([outbox.closed, sleep(HANDOVER_MS)]);
  }

  /** Resolves when every owner has all reports. */
  async delivered(): Promise<void> {
    await Promise.all([...this.#runs.values()].map(({ outbox }) => outbox.closed));
  }

  #assistantFor(desktop: Turn['desktop'], grant: Grant) {
    const settings = readClaudeSettings(this.config.env);
    if ('off' in settings) return {};
    const claude = new Claude(settings, { capUsd: grant.options.maxCostUsd ?? settings.runUsd });
    return { claude, assistant: createAssistant(claude, locatorsFor(desktop).vision, grant) };
  }

  /** A claim that may have been heard is repeated, because its grant may be what got lost. */
  async #claim(owner: string, claim: Claim, signal: AbortSignal): Promise<Grant | null> {
    const deadline = performance.now() + CLAIM_PATIENCE_MS;
    for (let first = true; performance.now() < deadline && !signal.aborted; first = false) {
      try {
        return await this.bus.rpc.call(owner, 'claim', claim);
      } catch (error) {
        if (first && error instanceof Unheard) break;
        await sleep(200);
      }
    }
    return null;
  }

  #accept(owner: string, grant: Grant) {
    const { runId } = grant;
    const { rpc } = this.bus;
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
