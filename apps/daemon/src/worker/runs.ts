import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAssistant } from '@reprise/engine/claude/assistant';
import { Claude } from '@reprise/engine/claude/client';
import { readClaudeSettings } from '@reprise/engine/claude/settings';
import type { Desktop } from '@reprise/engine/desktop/ports/desktop';
import { Failure } from '@reprise/engine/failure';
import { locatorsFor } from '@reprise/engine/locate/table';
import { replay } from '@reprise/engine/replay/replay';
import { errorOf } from '@reprise/engine/replay/run-error';
import { FORMAT_VERSION } from '@reprise/schema';
import type { Claim, FleetCalls, Grant, QueueTicket, ReportedResult } from '../protocol/fleet.ts';
import type { IpcChannel, WorkerConfig } from '../protocol/ipc.ts';
import { NotDeliveredError } from '../protocol/rpc.ts';
import type { FleetConnection } from '../queue/fleet-connection.ts';
import { RunDatabases } from './databases.ts';
import type { LeasedDesktop } from './desktop-lease.ts';
import { Outbox } from './outbox.ts';
import { FileTransfer } from './transfer.ts';

const CLAIM_RETRY_MS = 10_000;
/** The desktop takes its next job after this long, even if the owner has not yet acknowledged the last one's result. */
const DELIVERY_WAIT_MS = 1000;

/** Where a run is done: on the worker's own desktop, or on a throw-away one. */
export interface Workplace extends Omit<LeasedDesktop, 'desktop'> {
  use<T>(task: (desktop: Desktop) => Promise<T>): Promise<T>;
}

interface GrantedRun {
  grant: Grant;
  abort: AbortController;
  outbox: Outbox;
}

/** Claims runs from their owners, replays them, and reports back. */
export class RunWorker {
  /** The runs whose result their owner has not acknowledged yet. */
  readonly #runs = new Map<string, { abort: AbortController; outbox: Outbox }>();
  readonly #claiming = new Set<Promise<unknown>>();

  constructor(
    private readonly connection: FleetConnection,
    ipc: IpcChannel,
    private readonly config: WorkerConfig,
  ) {
    const steer = async ({ runId, cancel }: Parameters<FleetCalls['steer']>[0]) => {
      // The owner may ask about a run whose grant is still on its way here, and would take "no" to mean that
      // it is lost.
      if (!this.#runs.has(runId)) await Promise.allSettled(this.#claiming);
      if (cancel) this.#runs.get(runId)?.abort.abort();
      return this.#runs.has(runId);
    };
    connection.rpc.handle({ steer });
    ipc.handle({ steer });
  }

  async work(place: Workplace, { owner, queue }: QueueTicket & { queue: string }): Promise<void> {
    const { address: worker } = this.connection.rpc;
    const claim = { id: randomUUID(), queue, worker, desktop: this.config.desktop, format: FORMAT_VERSION };
    const claiming = this.#claim(owner, claim, place.signal).then((grant) => grant && this.#accept(owner, grant));
    this.#claiming.add(claiming);
    const run = await claiming.finally(() => this.#claiming.delete(claiming));
    if (!run) return;
    const { grant, abort, outbox } = run;
    place.setActivity({ status: 'running', runId: grant.runId, detail: grant.task.name });
    if (place.signal.aborted) abort.abort(place.signal.reason);
    place.signal.addEventListener('abort', () => abort.abort(place.signal.reason));

    const outcome = await place
      .use((desktop) => this.#replay(desktop, owner, run))
      .catch((cause: unknown): ReportedResult => {
        const error = errorOf(cause, abort.signal);
        return {
          status: error.code === 'cancelled' ? 'cancelled' : 'failed',
          error,
          outputs: {},
          proof: 'none',
          fresh: [],
        };
      });
    // This comes before the result, so that a caller who hears of the run's end can start a recording at once.
    place.setActivity({ status: 'idle' });
    outbox.push({ kind: 'outcome', outcome });
    await Promise.race([outbox.closed, sleep(DELIVERY_WAIT_MS)]);
  }

  async #replay(
    desktop: Desktop,
    owner: string,
    { grant, abort: { signal }, outbox }: GrantedRun,
  ): Promise<ReportedResult> {
    const images = Object.entries(grant.images).map(([id, png]) => [id, Buffer.from(png, 'base64')]);
    const { claude, assistant } = this.#assistantFor(desktop, grant);
    const transfer = new FileTransfer(this.connection.rpc, owner, grant.runId, signal);
    const databases = new RunDatabases();
    const { files = {} } = grant;
    const folder = Object.keys(files).length
      ? await mkdtemp(join(desktop.env.TMPDIR ?? tmpdir(), 'reprise-files-'))
      : undefined;
    try {
      const params = { ...grant.params, ...(folder && (await transfer.fetch(files, folder))) };
      const result = await replay(
        desktop,
        locatorsFor(desktop),
        { ...grant, params, images: Object.fromEntries(images) },
        {
          signal,
          assistant,
          databases,
          emit: (event) => outbox.push({ kind: 'event', at: new Date().toISOString(), event }),
          screenshot: (name, jpeg) => outbox.push({ kind: 'screenshot', name, jpeg: jpeg.toString('base64') }),
          output: (change) => outbox.push({ kind: 'output', change }),
          artifact: (file) => transfer.send(file),
        },
      );
      const fresh = result.fresh.map((evidence) => ({ ...evidence, png: evidence.png.toString('base64') }));
      return { ...result, fresh, artifacts: transfer.sent, usage: claude?.usage.calls ? claude.usage : undefined };
    } finally {
      databases.close();
      if (folder) await rm(folder, { recursive: true, force: true }).catch(() => {});
    }
  }

  /** Resolves when every owner has all reports. */
  async delivered(): Promise<void> {
    await Promise.all([...this.#runs.values()].map(({ outbox }) => outbox.closed));
  }

  #assistantFor(desktop: Desktop, grant: Grant) {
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

  #accept(owner: string, grant: Grant): GrantedRun {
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
