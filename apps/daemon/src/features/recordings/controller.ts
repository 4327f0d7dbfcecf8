import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import type { Recording, RecordingRequest } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import { captureQueue } from '../../protocol/fleet.ts';
import { type CaptureGrant, type CaptureReport, WORKER } from '../../protocol/ipc.ts';
import type { Bus } from '../../queue/fleet-connection.ts';
import type { Producer } from '../../queue/producer.ts';
import type { Disk } from '../../system/disk.ts';
import type { Log } from '../../system/log.ts';
import type { Supervisor } from '../desktops/worker-supervisor.ts';
import type { RecordingStore } from './store.ts';

const START_MS = 30_000;
const STOP_MS = 120_000;
const WATCH_MS = 500;

interface Parts {
  recordings: RecordingStore;
  worker: Supervisor;
  bus: Bus;
  producer: Producer;
  disk: Disk;
  log: Log;
}

interface Capture {
  id: string;
  request: RecordingRequest;
  stage: 'asked' | 'granted' | 'recording';
  /** Warnings that came before the recording had its row. */
  warnings: string[];
  /** Emits `started` or `error`, and later `ended`. */
  news: EventEmitter;
}

/** The daemon's side of making a recording: it asks the worker for one, and writes down what that reports. */
export class Captures {
  #current?: Capture;

  constructor(private readonly parts: Parts) {
    const { worker } = parts;
    worker.link.handle({ claimCapture: () => this.#grant(), reportCapture: (report) => this.#receive(report) });
    worker.on('exit', () => this.#current && void this.#end(this.#current, 'The worker ended while it was recording'));
    worker.on('activity', () => {
      const obstacle = this.#obstacle();
      if (obstacle && this.#current?.stage === 'asked') this.#abandon(this.#current, obstacle);
    });
  }

  /** Closes the recordings that nothing is making any more. Their frames are kept. */
  async closeOrphans(): Promise<void> {
    const { recordings } = this.parts;
    for (const id of recordings.unended()) {
      if (id !== this.#current?.id) await recordings.end(id, 'The daemon stopped while it was recording');
    }
  }

  /** Resolves once input is being captured. */
  async start(request: RecordingRequest): Promise<Recording> {
    const { recordings, bus, producer, disk } = this.parts;
    if (this.#current) {
      const { id } = this.#current;
      throw new ApiError('desktop_busy', `The desktop is making a recording. \`reprise analyze ${id}\` ends it`);
    }
    const obstacle = this.#obstacle();
    if (obstacle) throw obstacle;
    disk.requireRoom();
    const capture: Capture = { id: randomUUID(), request, stage: 'asked', warnings: [], news: new EventEmitter() };
    this.#current = capture;
    const fail = (detail: string) => this.#abandon(capture, new ApiError('unavailable', detail));
    const timer = setTimeout(() => fail('The worker did not start the recording in time'), START_MS);
    producer.add(captureQueue(bus.rpc.address)).catch((error: Error) => fail(error.message));
    await once(capture.news, 'started').finally(() => clearTimeout(timer));
    this.#endWithCaller(capture);
    return recordings.get(capture.id);
  }

  /** A `reprise record` that was killed cannot stop its recording, which would go on taking down every key. */
  #endWithCaller({ id, request, news }: Capture): void {
    const caller = request.terminalPids?.[0];
    const lives = () => existsSync(`/proc/${caller}/cwd`);
    if (!lives() || this.#current?.id !== id) return;
    const timer = setInterval(
      () => lives() || this.parts.worker.link.tell(WORKER, 'stopCapture', id),
      WATCH_MS,
    ).unref();
    news.once('ended', () => clearInterval(timer));
  }

  /** Resolves once every frame is on disk. */
  async stop(id: string): Promise<Recording> {
    const { recordings, worker } = this.parts;
    if (this.#current?.id === id) {
      worker.link.tell(WORKER, 'stopCapture', id);
      const timer = setTimeout(() => worker.replace(), STOP_MS);
      await once(this.#current.news, 'ended').finally(() => clearTimeout(timer));
    }
    await this.closeOrphans();
    return recordings.get(id);
  }

  #obstacle(): ApiError | undefined {
    const { status, detail, runId } = this.parts.worker.activity;
    const fault = this.parts.bus.fault ?? this.parts.worker.fault;
    if (fault) return new ApiError('unavailable', fault);
    if (status === 'idle') return undefined;
    return new ApiError(
      'desktop_busy',
      `The desktop is busy with ${runId ? `the run ${runId}` : (detail ?? 'a recording')}`,
    );
  }

  #grant(): CaptureGrant | null {
    const capture = this.#current;
    if (capture?.stage !== 'asked') return null;
    const dir = this.parts.recordings.dirOf(capture.id);
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    capture.stage = 'granted';
    return { recordingId: capture.id, dir, terminalPids: capture.request.terminalPids, from: capture.request.from };
  }

  async #receive(report: CaptureReport): Promise<void> {
    const { recordings } = this.parts;
    const capture = this.#current;
    if (capture?.id !== report.recordingId) return;
    if (report.kind === 'ended') return this.#end(capture, report.error ?? null);
    if (report.kind === 'started') return this.#begin(capture);
    if (capture.stage !== 'recording') {
      if (report.kind === 'warning') capture.warnings.push(report.message);
    } else if (report.kind === 'warning') recordings.warn(capture.id, report.message);
    else recordings.countFrame(capture.id, report.index);
  }

  #begin(capture: Capture): void {
    const { recordings } = this.parts;
    try {
      recordings.add(capture.id, capture.request.name);
      for (const message of capture.warnings) recordings.warn(capture.id, message);
      capture.stage = 'recording';
      capture.news.emit('started');
    } catch (error) {
      this.#abandon(capture, error);
    }
  }

  async #end(capture: Capture, error: string | null): Promise<void> {
    const { recordings, disk, log } = this.parts;
    if (capture.stage !== 'recording') {
      return this.#abandon(capture, new ApiError('unavailable', `The recording could not start: ${error}`));
    }
    try {
      disk.tend();
      await recordings.end(capture.id, error);
    } catch (err) {
      log.warn({ err }, 'could not close a recording');
    }
    if (this.#current === capture) this.#current = undefined;
    capture.news.emit('ended');
  }

  #abandon(capture: Capture, error: unknown): void {
    if (this.#current !== capture || capture.stage === 'recording') return;
    this.#current = undefined;
    this.parts.worker.link.tell(WORKER, 'stopCapture', capture.id);
    rmSync(this.parts.recordings.dirOf(capture.id), { recursive: true, force: true });
    capture.news.emit('error', error);
  }
}
