import { messageOf } from '@reprise/engine/failure';
import type { Claim, Grant, Outcome, Reports } from '../../protocol/fleet.ts';
import type { Bus } from '../../queue/fleet-connection.ts';
import type { NewRunEvent } from '../events/log.ts';
import { type ImageStore, imagesIn } from '../tasks/images.ts';
import type { TaskStore } from '../tasks/store.ts';
import type { Screenshots } from './screenshots.ts';
import type { RunRow, RunStore } from './store.ts';

interface Parts {
  bus: Bus;
  runs: RunStore;
  tasks: TaskStore;
  images: ImageStore;
  screenshots: Screenshots;
}

/** The owner's answers to workers: it grants each run once, and stores what the worker reports of it. */
export class Grants {
  /** By claim, until the worker's first report shows that the grant arrived. */
  readonly #sent = new Map<string, { runId: string; grant: Promise<Grant> }>();
  #closed = false;

  constructor(private readonly parts: Parts) {
    parts.bus.rpc.handle({ claim: (claim) => this.#claim(claim), report: (reports) => this.#report(reports) });
    parts.runs.on('ended', ({ id }) => this.#forget(id));
  }

  /** Queued runs now wait for the daemon's next start. */
  close(): void {
    this.#closed = true;
  }

  /** The oldest run of the queue goes first, whichever ticket the worker drew. */
  #claim(claim: Claim): Promise<Grant> | null {
    const { runs } = this.parts;
    const again = this.#sent.get(claim.id);
    if (again) return again.grant;
    if (this.#closed) return null;
    for (let row = runs.firstIn(claim.queue); row; row = runs.firstIn(claim.queue)) {
      if (row.expiresAt < Date.now()) {
        expire(runs, row);
        continue;
      }
      const job = this.#jobOf(row);
      if (!job || !runs.start(row.id, claim)) continue;
      const grant = this.#withImages(job);
      this.#sent.set(claim.id, { runId: row.id, grant });
      return grant;
    }
    return null;
  }

  /** A run that cannot be put together fails, so that it does not block its queue. */
  #jobOf({ id, taskId, taskVersion, params, secrets, options }: RunRow): Omit<Grant, 'images'> | undefined {
    const { bus, runs, tasks } = this.parts;
    try {
      const opened = secrets ? bus.key.open<Record<string, string>>(id, secrets) : {};
      if (!opened) throw new Error("The run's secrets cannot be read, because the fleet's key has changed");
      return { runId: id, task: tasks.version(taskId, taskVersion), params: { ...params, ...opened }, options };
    } catch (error) {
      runs.end(id, 'failed', { code: 'internal', message: messageOf(error) });
      return undefined;
    }
  }

  async #withImages(job: Omit<Grant, 'images'>): Promise<Grant> {
    const images = Object.entries(await this.parts.images.load(imagesIn(job.task.steps)));
    return { ...job, images: Object.fromEntries(images.map(([id, png]) => [id, png.toString('base64')])) };
  }

  /** Reports may come twice; `offset` tells which are new. */
  async #report({ runId, worker, offset, reports }: Reports): Promise<{ ended: boolean }> {
    const { runs, screenshots } = this.parts;
    const stored = () => {
      const state = runs.stateOf(runId);
      return state?.status === 'running' && state.worker === worker ? state.reported : undefined;
    };
    if (stored() === undefined) return { ended: true };
    this.#forget(runId);
    const sizes = await Promise.all(
      reports.map((it) =>
        it.kind === 'screenshot' ? screenshots.save(runId, it.name, Buffer.from(it.jpeg, 'base64')) : 0,
      ),
    );
    const known = stored();
    if (known === undefined) return { ended: true };
    const skipped = Math.max(0, known - offset);
    const events = reports
      .slice(skipped)
      .flatMap((it): NewRunEvent[] => (it.kind === 'event' ? [{ ...it.event, at: it.at }] : []));
    const bytes = sizes.slice(skipped).reduce((sum, size) => sum + size, 0);
    if (skipped < reports.length) runs.progress(runId, offset + reports.length, events, bytes);
    const last = reports.at(-1);
    if (last?.kind === 'outcome') runs.end(runId, statusOf(last.outcome), last.outcome.error, last.outcome);
    return { ended: last?.kind === 'outcome' };
  }

  #forget(runId: string): void {
    for (const [claimId, sent] of this.#sent) if (sent.runId === runId) this.#sent.delete(claimId);
  }
}

const statusOf = ({ status, error }: Outcome) => (error?.code === 'interrupted' ? 'interrupted' : status);

export function expire(runs: RunStore, { id, pool, desktop, createdAt, expiresAt }: RunRow): void {
  const who = pool === null ? `The desktop "${desktop}" did not take` : `No desktop of the pool "${pool}" took`;
  const seconds = Math.round((expiresAt - Date.parse(createdAt)) / 100) / 10;
  runs.end(id, 'failed', { code: 'not_taken', message: `${who} the run within ${seconds} s, so nothing was done` });
}
