import type { Worker } from 'node:worker_threads';
import PQueue from 'p-queue';

const IDLE_MS = 5 * 60_000;

interface Running<T> {
  worker: Worker;
  api: T;
}

/** A worker thread that starts on first use, does one job at a time, and ends when idle. A dead one is replaced. */
export class OnDemandThread<T> {
  private running?: Running<T>;
  private readonly queue = new PQueue({ concurrency: 1 });
  private idle?: NodeJS.Timeout;

  constructor(private readonly start: () => Promise<Running<T>>) {}

  run<R>(job: (api: T) => Promise<R>): Promise<R> {
    return this.queue.add(async () => {
      clearTimeout(this.idle);
      this.running ??= await this.launch();
      const { worker, api } = this.running;
      worker.ref();
      let fail = (_: unknown) => {};
      try {
        return await new Promise<R>((resolve, reject) => {
          fail = reject;
          worker.once('error', fail);
          job(api).then(resolve, reject);
        });
      } finally {
        worker.off('error', fail).unref();
        this.idle = setTimeout(() => this.close(), IDLE_MS).unref();
      }
    });
  }

  close(): Promise<void> {
    return this.queue.add(async () => {
      clearTimeout(this.idle);
      await this.running?.worker.terminate();
    });
  }

  private async launch(): Promise<Running<T>> {
    const running = await this.start();
    const forget = () => {
      if (this.running === running) this.running = undefined;
    };
    running.worker.on('error', forget).on('exit', forget);
    return running;
  }
}
