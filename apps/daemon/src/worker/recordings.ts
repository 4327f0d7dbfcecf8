import { Failure, messageOf } from '@reprise/engine/failure';
import type { Recording } from '@reprise/engine/record/recorder';
import { DAEMON, type IpcChannel, type RecordingGrant, type RecordingReport } from '../protocol/ipc.ts';
import type { LeasedDesktop } from './desktop-lease.ts';

/** Makes the recordings that this worker's own daemon asks for. */
export class RecordingWorker {
  #current?: { recordingId: string; stop(): void; recorder?: Recording };

  constructor(private readonly ipc: IpcChannel) {
    ipc.handle({
      stopRecording: (recordingId) => {
        if (this.#current?.recordingId === recordingId) this.#current.stop();
      },
      markRecording: ({ recordingId, request }) => {
        const recorder = this.#current?.recordingId === recordingId && this.#current.recorder;
        if (!recorder) throw new Failure('cancelled', 'Nothing was marked: the recording has ended');
        return recorder.mark(request);
      },
    });
  }

  async work(leased: LeasedDesktop): Promise<void> {
    const grant = await this.ipc.call(DAEMON, 'claimRecording', null);
    if (!grant) return;
    const { recordingId } = grant;
    const stopped = new Promise<undefined>((resolve) => {
      this.#current = { recordingId, stop: () => resolve(undefined) };
    });
    leased.setActivity({ status: 'recording', recordingId });
    const error = await this.#record(leased, grant, stopped).catch((cause: unknown) => cause);
    this.#current = undefined;
    leased.setActivity({ status: 'idle' });
    this.#report({ recordingId, kind: 'ended', error: error ? messageOf(error) : undefined });
  }

  /** Resolves with the error that ended the recording early, if there was one. */
  async #record(
    { desktop, signal }: LeasedDesktop,
    grant: RecordingGrant,
    stopped: Promise<undefined>,
  ): Promise<unknown> {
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
      onMark: (mark) => this.#report({ recordingId, kind: 'mark', mark }),
    });
    if (this.#current) this.#current.recorder = recorder;
    this.#report({ recordingId, kind: 'started' });
    const cause = await Promise.race([stopped, aborted, recorder.failed]);
    return recorder.stop().then(
      () => cause,
      (error: unknown) => cause ?? error,
    );
  }

  #report(report: RecordingReport): void {
    this.ipc.notify(DAEMON, 'reportRecording', report);
  }
}
