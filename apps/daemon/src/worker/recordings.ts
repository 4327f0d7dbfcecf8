import { messageOf } from '@reprise/engine/failure';
import { type CaptureGrant, type CaptureReport, DAEMON, type Link } from '../protocol/ipc.ts';
import type { Turn } from './desktop-lease.ts';

/** Makes recordings, in the worker process. */
export class CaptureWorker {
  #current?: { recordingId: string; stop(): void };

  constructor(private readonly link: Link) {
    link.handle({
      stopCapture: (recordingId) => {
        if (this.#current?.recordingId === recordingId) this.#current.stop();
      },
    });
  }

  async work(turn: Turn): Promise<void> {
    const grant = await this.link.call(DAEMON, 'claimCapture', null);
    if (!grant) return;
    const { recordingId } = grant;
    const stopped = new Promise<undefined>((resolve) => {
      this.#current = { recordingId, stop: () => resolve(undefined) };
    });
    turn.show({ status: 'recording', recordingId });
    const error = await this.#record(turn, grant, stopped).catch((cause: unknown) => cause);
    this.#current = undefined;
    turn.show({ status: 'idle' });
    this.#report({ recordingId, kind: 'ended', error: error ? messageOf(error) : undefined });
  }

  /** Resolves with what cut the recording short, if anything did. */
  async #record({ desktop, signal }: Turn, grant: CaptureGrant, stopped: Promise<undefined>): Promise<unknown> {
    const { recordingId, dir, terminalPids, from } = grant;
    const aborted = new Promise((resolve) => signal.addEventListener('abort', () => resolve(signal.reason)));
    const { startRecording } = await import('@reprise/engine/record/recorder');
    signal.throwIfAborted();
    const recorder = await startRecording(desktop, {
      dir,
      terminalPids,
      from,
      onFrame: ({ index }) => this.#report({ recordingId, kind: 'frame', index }),
      onWarning: (message) => this.#report({ recordingId, kind: 'warning', message }),
    });
    this.#report({ recordingId, kind: 'started' });
    const cause = await Promise.race([stopped, aborted, recorder.failed]);
    return recorder.stop().then(
      () => cause,
      (error: unknown) => cause ?? error,
    );
  }

  #report(report: CaptureReport): void {
    this.link.tell(DAEMON, 'reportCapture', report);
  }
}
