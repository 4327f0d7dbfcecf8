import type { ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

/** A child that lived this long is restarted without a pause. It is also the longest pause. */
const STABLE_AFTER_MS = 5000;

/** A child process that is started again whenever it ends: at once the first time, then after growing pauses. */
export class RestartingProcess {
  #child?: ChildProcess;
  #ended: Promise<void> = Promise.resolve();
  #stopped = false;

  constructor(
    private readonly launch: () => ChildProcess,
    private readonly onExit: (how: string) => void,
  ) {}

  get process(): ChildProcess | undefined {
    return this.#child;
  }

  async keepRunning(): Promise<void> {
    for (let failures = 0; !this.#stopped; failures++) {
      const since = performance.now();
      const child = this.launch();
      this.#child = child;
      this.#ended = new Promise<string>((resolve) => {
        child.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
        child.on('error', (error) => child.pid === undefined && resolve(error.message));
      }).then((how) => {
        this.#child = undefined;
        if (!this.#stopped) this.onExit(how);
      });
      await this.#ended;
      if (performance.now() - since > STABLE_AFTER_MS) failures = 0;
      await sleep(Math.min(failures * 250, STABLE_AFTER_MS), undefined, { ref: false });
    }
  }

  async stop(graceMs: number): Promise<void> {
    this.#stopped = true;
    this.#child?.kill('SIGTERM');
    const force = setTimeout(() => this.#child?.kill('SIGKILL'), graceMs);
    await this.#ended;
    clearTimeout(force);
  }
}
