import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { Failure } from '@reprise/engine/failure';
import type { Mark, MarkRequest, Recording, RecordingRequest } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import { recordingQueue } from '../../protocol/fleet.ts';
import { type RecordingGrant, type RecordingReport, WORKER } from '../../protocol/ipc.ts';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { Producer } from '../../queue/producer.ts';
import type { Disk } from '../../system/disk.ts';
import type { Log } from '../../system/log.ts';
import type { WorkerSupervisor } from '../desktops/worker-supervisor.ts';
import type { RecordingStore } from './store.ts';

const START_TIMEOUT_MS = 30_000;
const STOP_TIMEOUT_MS = 120_000;
const MARK_TIMEOUT_MS = 50_000;
const CALLER_POLL_MS = 500;

interface Dependencies {
  recordings: RecordingStore;
  worker: WorkerSupervisor;
  connection: FleetConnection;
  producer: Producer;
  disk: Disk;
  log: Log;
}

interface ActiveRecording {
  id: string;
  request: RecordingRequest;
  /** It is `asked` once its ticket is queued, `granted` once the worker has claimed it, and then `recording`. */
  state: 'asked' | 'granted' | 'recording';
  /** Warnings that came before the recording was stored in the database. */
  warnings: string[];
  /** Emits `started` or `error`, and later `ended`. */
  events: EventEmitter;
}

/** Starts and stops recordings. The worker captures the input, and this stores what the worker reports. */
export class RecordingController {
  #current?: ActiveRecording;

  constructor(private readonly deps: Dependencies) {
    const { worker } = deps;
    worker.ipc.handle({ claimRecording: () => this.#grant(), reportRecording: (report) => this.#receive(report) });
    worker.on('exit', () => this.#current && void this.#end(this.#current, 'The worker ended while it was recording'));
    worker.on('activity', () => {
      const refusal = this.#reasonToRefuse();
      if (refusal && this.#current?.state === 'asked') this.#failToStart(this.#current, refusal);
    });
  }

  /**
   * Ends the recordings that are still marked as going although no worker makes them, as after a crash. Their frames
   * stay.
   */
  async endOrphanedRecordings(): Promise<void> {
    const { recordings } = this.deps;
    for (const id of recordings.unendedIds()) {
      if (id !== this.#current?.id) await recordings.end(id, 'The daemon stopped while it was recording');
    }
  }

  /** Resolves once input is being captured. */
  async start(request: RecordingRequest): Promise<Recording> {
    const { recordings, connection, producer, disk } = this.deps;
    if (this.#current) {
      const { id } = this.#current;
      throw new ApiError('desktop_busy', `The desktop is making a recording. \`reprise analyze ${id}\` ends it`);
    }
    const refusal = this.#reasonToRefuse();
    if (refusal) throw refusal;
    disk.requireRoom();
    const active: ActiveRecording = {
      id: randomUUID(),
      request,
      state: 'asked',
      warnings: [],
      events: new EventEmitter(),
    };
    this.#current = active;
    const fail = (detail: string) => this.#failToStart(active, new ApiError('unavailable', detail));
    const timer = setTimeout(() => fail('The worker did not start the recording in time'), START_TIMEOUT_MS);
    producer.add(recordingQueue(connection.rpc.address)).catch((error: Error) => fail(error.message));
    await once(active.events, 'started').finally(() => clearTimeout(timer));
    this.#endWithCaller(active);
    return recordings.get(active.id);
  }

  /**
   * Stops the recording when the process that started it ends. After `reprise record` was killed, every key would be
   * logged.
   */
  #endWithCaller({ id, request, events }: ActiveRecording): void {
    const caller = request.terminalPids?.[0];
    const callerIsAlive = () => existsSync(`/proc/${caller}/cwd`);
    if (!callerIsAlive() || this.#current?.id !== id) return;
    const timer = setInterval(
      () => callerIsAlive() || this.deps.worker.ipc.notify(WORKER, 'stopRecording', id),
      CALLER_POLL_MS,
    ).unref();
    events.once('ended', () => clearInterval(timer));
  }

  /** Resolves once every frame is on disk. */
  async stop(id: string): Promise<Recording> {
    const { recordings, worker } = this.deps;
    if (this.#current?.id === id) {
      worker.ipc.notify(WORKER, 'stopRecording', id);
      const timer = setTimeout(() => worker.restart(), STOP_TIMEOUT_MS);
      await once(this.#current.events, 'ended').finally(() => clearTimeout(timer));
    }
    await this.endOrphanedRecordings();
    return recordings.get(id);
  }

  async mark(id: string, request: MarkRequest): Promise<Mark> {
    const { recordings, worker } = this.deps;
    if (this.#current?.id !== recordings.get(id).id) throw new ApiError('mark_failed', `The recording ${id} has ended`);
    return worker.ipc
      .call(WORKER, 'markRecording', { recordingId: id, request }, MARK_TIMEOUT_MS)
      .catch((error: Error) => {
        if (!(error instanceof Failure)) throw new ApiError('unavailable', error.message);
        throw new ApiError(error.code === 'invalid_param' ? 'invalid_request' : 'mark_failed', error.message);
      });
  }

  #reasonToRefuse(): ApiError | undefined {
    const { status, detail, runId } = this.deps.worker.activity;
    const fault = this.deps.connection.fault ?? this.deps.worker.fault;
    if (fault) return new ApiError('unavailable', fault);
    if (status === 'idle') return undefined;
    return new ApiError(
      'desktop_busy',
      `The desktop is busy with ${runId ? `the run ${runId}` : (detail ?? 'a recording')}`,
    );
  }

  #grant(): RecordingGrant | null {
    const active = this.#current;
    if (active?.state !== 'asked') return null;
    const dir = this.deps.recordings.dirOf(active.id);
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    active.state = 'granted';
    return { recordingId: active.id, dir, terminalPids: active.request.terminalPids, from: active.request.from };
  }

  async #receive(report: RecordingReport): Promise<void> {
    const { recordings } = this.deps;
    const active = this.#current;
    if (active?.id !== report.recordingId) return;
    if (report.kind === 'ended') return this.#end(active, report.error ?? null);
    if (report.kind === 'started') return this.#begin(active);
    if (active.state !== 'recording') {
      if (report.kind === 'warning') active.warnings.push(report.message);
    } else if (report.kind === 'warning') recordings.warn(active.id, report.message);
    else if (report.kind === 'mark') recordings.noteMark(active.id, report.mark);
    else recordings.countFrame(active.id, report.index);
  }

  #begin(active: ActiveRecording): void {
    const { recordings } = this.deps;
    try {
      recordings.add(active.id, active.request.name);
      for (const message of active.warnings) recordings.warn(active.id, message);
      active.state = 'recording';
      active.events.emit('started');
    } catch (error) {
      this.#failToStart(active, error);
    }
  }

  async #end(active: ActiveRecording, error: string | null): Promise<void> {
    const { recordings, disk, log } = this.deps;
    if (active.state !== 'recording') {
      return this.#failToStart(active, new ApiError('unavailable', `The recording could not start: ${error}`));
    }
    try {
      disk.updateReserve();
      await recordings.end(active.id, error);
    } catch (err) {
      log.warn({ err }, 'could not close a recording');
    }
    if (this.#current === active) this.#current = undefined;
    active.events.emit('ended');
  }

  #failToStart(active: ActiveRecording, error: unknown): void {
    if (this.#current !== active || active.state === 'recording') return;
    this.#current = undefined;
    this.deps.worker.ipc.notify(WORKER, 'stopRecording', active.id);
    rmSync(this.deps.recordings.dirOf(active.id), { recursive: true, force: true });
    active.events.emit('error', error);
  }
}
