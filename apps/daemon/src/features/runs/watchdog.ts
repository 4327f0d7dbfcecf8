import { isWorkerOf } from '../../protocol/fleet.ts';
import { WORKER } from '../../protocol/ipc.ts';
import { Unheard } from '../../protocol/rpc.ts';
import type { Bus } from '../../queue/fleet-connection.ts';
import type { Producer } from '../../queue/producer.ts';
import type { Log } from '../../system/log.ts';
import { type Chore, startChore } from '../../system/periodic-job.ts';
import type { Supervisor } from '../desktops/worker-supervisor.ts';
import { expire } from './grants.ts';
import type { RunStore } from './store.ts';

const ROUND_MS = 1000;
/** How long a worker may be off Redis while this daemon is on it. Workers try to reconnect every second. */
const ABSENT_MS = 10_000;
/** How long a worker may be silent when it is frozen or cut off without Redis noticing. */
const SILENT_MS = 60_000;

interface Parts {
  runs: RunStore;
  bus: Bus;
  producer: Producer;
  worker: Supervisor;
  log: Log;
}

type Running = ReturnType<RunStore['running']>[number];

/** Sees to it that every run ends: it replaces lost tickets, passes cancels on, and gives up on workers that are gone. */
export class Watchdog {
  readonly #chores: Chore[];
  /** By run: since when its worker has not answered, and since when it has been off Redis. */
  readonly #missing = new Map<string, { silentSince: number; absentSince?: number }>();

  constructor(private readonly parts: Parts) {
    const { runs, bus, worker, log } = parts;
    const complain = (err: unknown) => log.warn({ err }, 'could not look after the runs');
    const orphans = () => {
      try {
        this.#interruptOwn();
      } catch (error) {
        complain(error);
      }
    };
    orphans();
    worker.on('exit', orphans);
    runs.on('ended', ({ id }) => this.#missing.delete(id));
    const refill = startChore(ROUND_MS, () => this.#refill(), complain);
    bus.on('change', refill.poke);
    this.#chores = [refill, startChore(ROUND_MS, () => this.#round(), complain)];
  }

  /** A queued run ends at once; a running one when its worker has stopped. */
  cancel(id: string): void {
    const { runs } = this.parts;
    const status = runs.statusOf(id);
    if (status === 'queued') runs.end(id, 'cancelled', { code: 'cancelled', message: 'Cancelled before it started' });
    if (status !== 'running') return;
    runs.markCancelling(id);
    const run = runs.running().find((one) => one.id === id);
    if (run) this.#steer(run).catch(() => {});
  }

  stop(): void {
    for (const chore of this.#chores) chore.stop();
  }

  async #refill(): Promise<void> {
    const { runs, bus, producer } = this.parts;
    if (!bus.up) return;
    for (const { queue } of runs.queued()) {
      const waiting = await producer.waiting(queue);
      const lacking = (runs.queued().find((it) => it.queue === queue)?.count ?? 0) - waiting;
      if (lacking > 0) await producer.add(queue, lacking);
    }
  }

  async #round(): Promise<void> {
    const { runs } = this.parts;
    for (const row of runs.expired()) expire(runs, row);
    await Promise.all(runs.running().map((run) => this.#check(run)));
  }

  #isOwn({ worker }: Running): boolean {
    return isWorkerOf(this.parts.bus.rpc.address, worker ?? '');
  }

  /** This daemon's own worker is reached directly, so a run here can be stopped while Redis is down. */
  #steer(run: Running): Promise<boolean> {
    const order = { runId: run.id, cancel: run.cancelling };
    if (this.#isOwn(run)) return this.parts.worker.link.call(WORKER, 'steer', order, 2000);
    return this.parts.bus.rpc.call(run.worker ?? '', 'steer', order, 2000);
  }

  async #check(run: Running): Promise<void> {
    const answer = await this.#steer(run).catch((error: unknown) => error);
    if (typeof answer === 'boolean') {
      this.#missing.delete(run.id);
      if (!answer) this.#interrupt(run, 'no longer has the run');
      return;
    }
    // Without Redis nothing can be known of another desktop, whose worker keeps its reports meanwhile.
    if (this.parts.runs.hasEnded(run.id) || !(this.parts.bus.up || this.#isOwn(run))) {
      this.#missing.delete(run.id);
      return;
    }
    const now = performance.now();
    const { silentSince = now, absentSince = now } = this.#missing.get(run.id) ?? {};
    const absent = answer instanceof Unheard;
    this.#missing.set(run.id, { silentSince, absentSince: absent ? absentSince : undefined });
    if ((absent && now - absentSince > ABSENT_MS) || now - silentSince > SILENT_MS) {
      if (this.#isOwn(run)) this.parts.worker.replace();
      this.#interrupt(run, 'stopped answering');
    }
  }

  #interruptOwn(): void {
    for (const run of this.parts.runs.running()) if (this.#isOwn(run)) this.#interrupt(run, 'ended');
  }

  #interrupt({ id, desktop }: Running, what: string): void {
    const message = `The worker on "${desktop}" ${what}. The run may be partly done, and is not repeated`;
    this.parts.runs.end(id, 'interrupted', { code: 'interrupted', message });
  }
}
