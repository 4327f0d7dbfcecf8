import { Failure, messageOf } from '@reprise/engine/failure';
import type { Claim, FleetCalls, Grant, ReportBatch, ReportedResult } from '../../protocol/fleet.ts';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { NewRunEvent } from '../events/log.ts';
import type { ArtifactStore } from '../files/artifacts.ts';
import { type ImageStore, imagesIn } from '../tasks/images.ts';
import { type JobSources, jobOf } from './job.ts';
import type { ScreenshotStore } from './screenshots.ts';
import type { RunRow, RunStore } from './store.ts';

interface Dependencies extends JobSources {
  connection: FleetConnection;
  runs: RunStore;
  artifacts: ArtifactStore;
  images: ImageStore;
  screenshots: ScreenshotStore;
}

/** Answers the calls of workers to this daemon: it grants each run once, and stores what the worker reports of it. */
export class Grants {
  /**
   * Grants by their claim's id, for a claim that is repeated. One is kept until the first report shows that it arrived.
   */
  readonly #unconfirmed = new Map<string, { runId: string; grant: Promise<Grant> }>();
  #stopped = false;

  constructor(private readonly deps: Dependencies) {
    deps.connection.rpc.handle({
      claim: (claim) => this.#claim(claim),
      report: (batch) => this.#report(batch),
      readFile: (request) => this.#readFile(request),
      writeArtifact: (chunk) => this.#writeArtifact(chunk),
    });
    deps.runs.on('ended', ({ id }) => this.#forgetGrant(id));
  }

  /** For a daemon that is stopping. Its queued runs then wait for its next start. */
  stopGranting(): void {
    this.#stopped = true;
  }

  /** Grants the oldest run of the queue. A ticket names no run, so it does not matter which one the worker took. */
  #claim(claim: Claim): Promise<Grant> | null {
    const { runs } = this.deps;
    const repeated = this.#unconfirmed.get(claim.id);
    if (repeated) return repeated.grant;
    if (this.#stopped) return null;
    for (let row = runs.oldestQueuedIn(claim.queue); row; row = runs.oldestQueuedIn(claim.queue)) {
      if (row.expiresAt < Date.now()) {
        runs.expire(row);
        continue;
      }
      const job = this.#jobOf(row, claim);
      if (!job || !runs.start(row.id, claim)) continue;
      const grant = this.#withImages(job);
      this.#unconfirmed.set(claim.id, { runId: row.id, grant });
      return grant;
    }
    return null;
  }

  /** A run whose task or secrets cannot be read is failed here, because it would otherwise block its queue. */
  #jobOf(row: RunRow, claim: Claim): Omit<Grant, 'images'> | undefined {
    try {
      return jobOf(this.deps, this.deps.connection.key, row, claim);
    } catch (error) {
      this.deps.runs.end(row.id, 'failed', { code: 'internal', message: messageOf(error) });
      return undefined;
    }
  }

  async #withImages(job: Omit<Grant, 'images'>): Promise<Grant> {
    const images = Object.entries(await this.deps.images.load(imagesIn(job.task, ...Object.values(job.called ?? {}))));
    return { ...job, images: Object.fromEntries(images.map(([id, png]) => [id, png.toString('base64')])) };
  }

  /**
   * A worker repeats a batch whose answer got lost, so `offset` is used to skip the reports that are stored already.
   */
  async #report({ runId, worker, offset, reports }: ReportBatch): Promise<{ ended: boolean }> {
    const { runs, screenshots } = this.deps;
    // This is `undefined` unless the run is going on that worker.
    const storedCount = () => {
      const state = runs.stateOf(runId);
      return state?.status === 'running' && state.worker === worker ? state.reported : undefined;
    };
    if (storedCount() === undefined) return { ended: true };
    this.#forgetGrant(runId);
    const sizes = await Promise.all(
      reports.map((it) =>
        it.kind === 'screenshot' ? screenshots.save(runId, it.name, Buffer.from(it.jpeg, 'base64')) : 0,
      ),
    );
    // The run may have ended, or a repeat of this batch may have been stored, while the screenshots were written.
    const known = storedCount();
    if (known === undefined) return { ended: true };
    const skipped = Math.max(0, known - offset);
    const events = reports
      .slice(skipped)
      .flatMap((it): NewRunEvent[] => (it.kind === 'event' ? [{ ...it.event, at: it.at }] : []));
    const bytes = sizes.slice(skipped).reduce((sum, size) => sum + size, 0);
    const outputs = reports.slice(skipped).flatMap((it) => (it.kind === 'output' ? [it.change] : []));
    if (skipped < reports.length) runs.addReports(runId, offset + reports.length, events, bytes, outputs);
    const last = reports.at(-1);
    if (last?.kind === 'outcome') runs.end(runId, statusOf(last.outcome), last.outcome.error, last.outcome);
    return { ended: last?.kind === 'outcome' };
  }

  #requireGranted({ runId, worker }: { runId: string; worker: string }): void {
    const state = this.deps.runs.stateOf(runId);
    if (state?.status !== 'running' || state.worker !== worker)
      throw new Failure('interrupted', "The run's daemon has given it up");
  }

  async #readFile(request: Parameters<FleetCalls['readFile']>[0]): Promise<string> {
    const { runs, uploads } = this.deps;
    this.#requireGranted(request);
    const file = uploads.find(runs.paramsOf(request.runId)[request.param] ?? '');
    if (!file) throw new Failure('invalid_param', `The file of the parameter ${request.param} is no longer stored`);
    return (await uploads.readChunk(file, request.offset)).toString('base64');
  }

  async #writeArtifact({ name, offset, data, ...run }: Parameters<FleetCalls['writeArtifact']>[0]): Promise<void> {
    this.#requireGranted(run);
    await this.deps.artifacts
      .writeChunk(run.runId, name, offset, Buffer.from(data, 'base64'))
      .catch((error: unknown) => {
        throw new Failure('internal', `${name} could not be stored: ${messageOf(error)}`);
      });
  }

  #forgetGrant(runId: string): void {
    for (const [claimId, sent] of this.#unconfirmed) if (sent.runId === runId) this.#unconfirmed.delete(claimId);
  }
}

const statusOf = ({ status, error }: ReportedResult) => (error?.code === 'interrupted' ? 'interrupted' : status);
