import { isWorkerOfDaemon } from '../../protocol/fleet.ts';
import { WORKER } from '../../protocol/ipc.ts';
import { NotDeliveredError } from '../../protocol/rpc.ts';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { Producer } from '../../queue/producer.ts';
import type { Log } from '../../system/log.ts';
import { type PeriodicJob, startPeriodicJob } from '../../system/periodic-job.ts';
import type { WorkerSupervisor } from '../desktops/worker-supervisor.ts';
import type { RunStore } from './store.ts';

const CHECK_EVERY_MS = 1000;
const ANSWER_TIMEOUT_MS = 2000;
/** How long a worker may be disconnected from Redis while this daemon is connected. Workers retry every second. */
const DISCONNECTED_MS = 10_000;
/** How long a worker may give no answer although Redis lists it, as when it is frozen or its network is cut. */
const SILENT_MS = 60_000;

interface Dependencies {
  runs: RunStore;
  connection: FleetConnection;
  producer: Producer;
  worker: WorkerSupervisor;
  log: Log;
}

type RunningRun = ReturnType<RunStore['running']>[number];

/**
 * Makes sure that every run ends. It replaces lost tickets, passes cancels on, and interrupts runs whose worker is
 * gone.
 */
export class Watchdog {
  readonly #jobs: PeriodicJob[];
  /** For each run whose worker does not answer: since when, and since when Redis has not known that worker. */
  readonly #unanswered = new Map<string, { silentSince: number; disconnectedSince?: number }>();

  constructor(private readonly deps: Dependencies) {
    const { runs, connection, worker, log } = deps;
    const logError = (err: unknown) => log.warn({ err }, 'could not look after the runs');
    const interruptOwnRuns = () => {
      try {
        for (const run of runs.running()) if (this.#isOnOwnWorker(run)) this.#interrupt(run, 'ended');
      } catch (error) {
        logError(error);
      }
    };
    // This daemon's worker has not started yet, so a run that is marked as running there was cut off by a crash.
    interruptOwnRuns();
    worker.on('exit', interruptOwnRuns);
    runs.on('ended', ({ id }) => this.#unanswered.delete(id));
    const tickets = startPeriodicJob(CHECK_EVERY_MS, () => this.#replaceLostTickets(), logError);
    connection.on('change', tickets.trigger);
    this.#jobs = [tickets, startPeriodicJob(CHECK_EVERY_MS, () => this.#checkRuns(), logError)];
  }

  /** A queued run ends at once. A running one ends when its worker has stopped, and each check repeats the order. */
  cancel(id: string): void {
    const { runs } = this.deps;
    const status = runs.statusOf(id);
    if (status === 'queued') runs.end(id, 'cancelled', { code: 'cancelled', message: 'Cancelled before it started' });
    if (status !== 'running') return;
    runs.markCancelling(id);
    const run = runs.running().find((one) => one.id === id);
    if (run) this.#askWorker(run).catch(() => {});
  }

  stop(): void {
    for (const job of this.#jobs) job.stop();
  }

  async #replaceLostTickets(): Promise<void> {
    const { runs, connection, producer } = this.deps;
    if (!connection.up) return;
    for (const { queue } of runs.queued()) {
      const tickets = await producer.waiting(queue);
      // The runs are counted again, because some may have started while Redis was asked.
      const missing = (runs.queued().find((it) => it.queue === queue)?.count ?? 0) - tickets;
      if (missing > 0) await producer.add(queue, missing);
    }
  }

  async #checkRuns(): Promise<void> {
    const { runs } = this.deps;
    for (const row of runs.expired()) runs.expire(row);
    await Promise.all(runs.running().map((run) => this.#checkWorkerOf(run)));
  }

  #isOnOwnWorker({ worker }: RunningRun): boolean {
    return isWorkerOfDaemon(this.deps.connection.rpc.address, worker ?? '');
  }

  /**
   * Passes a cancel on, and resolves with whether the worker still has the run.
   * This daemon's own worker is asked over IPC, so that a run on this desktop can be stopped while Redis is down.
   */
  #askWorker(run: RunningRun): Promise<boolean> {
    const order = { runId: run.id, cancel: run.cancelling };
    if (this.#isOnOwnWorker(run)) return this.deps.worker.ipc.call(WORKER, 'steer', order, ANSWER_TIMEOUT_MS);
    return this.deps.connection.rpc.call(run.worker ?? '', 'steer', order, ANSWER_TIMEOUT_MS);
  }

  async #checkWorkerOf(run: RunningRun): Promise<void> {
    const { runs, connection, worker } = this.deps;
    const answer = await this.#askWorker(run).catch((error: unknown) => error);
    if (typeof answer === 'boolean') {
      this.#unanswered.delete(run.id);
      if (!answer) this.#interrupt(run, 'no longer has the run');
      return;
    }
    // While this daemon is without Redis, another desktop's silence proves nothing. Its worker keeps its reports.
    if (runs.hasEnded(run.id) || !(connection.up || this.#isOnOwnWorker(run))) {
      this.#unanswered.delete(run.id);
      return;
    }
    const now = performance.now();
    const { silentSince = now, disconnectedSince = now } = this.#unanswered.get(run.id) ?? {};
    const disconnected = answer instanceof NotDeliveredError;
    this.#unanswered.set(run.id, { silentSince, disconnectedSince: disconnected ? disconnectedSince : undefined });
    if ((disconnected && now - disconnectedSince > DISCONNECTED_MS) || now - silentSince > SILENT_MS) {
      if (this.#isOnOwnWorker(run)) worker.restart();
      this.#interrupt(run, 'stopped answering');
    }
  }

  #interrupt({ id, desktop }: RunningRun, whatHappened: string): void {
    const message = `The worker on "${desktop}" ${whatHappened}. The run may be partly done, and is not repeated`;
    this.deps.runs.end(id, 'interrupted', { code: 'interrupted', message });
  }
}
