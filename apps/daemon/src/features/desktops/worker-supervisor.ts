import { fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { bundled } from '@reprise/engine/bundled';
import { withoutSettings } from '../../config/environment.ts';
import type { DesktopActivity } from '../../protocol/fleet.ts';
import { DAEMON, type IpcChannel, type WorkerConfig } from '../../protocol/ipc.ts';
import { type Message, NotDeliveredError, Rpc } from '../../protocol/rpc.ts';
import type { Log } from '../../system/log.ts';
import { RestartingProcess } from '../../system/restarting-process.ts';
import type { DesktopSource } from './desktop-source.ts';

const STOP_TIMEOUT_MS = 1800;
/** Without these, glibc keeps the memory of freed screenshots in a pool for each thread. Apps do not inherit them. */
const MALLOC_SETTINGS = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '262144' };
/**
 * V8 counts pixel buffers towards its heap's limit. At its usual growth, a dozen screenshots cause three full
 * collections.
 */
const HEAP_FLAGS = ['--max-semi-space-size=4', '--heap-growing-percent=200'];

/** Keeps the worker process running. It emits `activity` when that changes, and `exit` when a worker is gone. */
export class WorkerSupervisor extends EventEmitter<{ activity: []; exit: [] }> {
  readonly ipc: IpcChannel;
  activity: DesktopActivity = { status: 'down', detail: 'the worker is starting' };
  readonly #child: RestartingProcess;

  constructor(config: WorkerConfig, desktop: DesktopSource, log: Log) {
    super();
    this.ipc = new Rpc(DAEMON, async (_to, message) => {
      const child = this.#child.process;
      if (!child?.connected) throw new NotDeliveredError('the worker is not running');
      child.send(message);
    });
    this.ipc.handle({
      config: () => config,
      desktopEnv: desktop.env,
      activity: (activity) => this.#setActivity(activity),
      log: ({ level, message }) => log[level]({ from: 'worker' }, message),
    });
    this.#child = new RestartingProcess(
      // The worker gets its own process group, so that it outlives a killed daemon long enough to release held keys.
      () =>
        fork(bundled('worker.js'), {
          env: { ...withoutSettings(config.env), ...MALLOC_SETTINGS },
          execArgv: HEAP_FLAGS,
          serialization: 'advanced',
          stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
          detached: true,
        }).on('message', (message) => void this.ipc.receive(message as Message)),
      (how) => {
        log.error({ how }, 'the worker ended; starting another');
        this.#onExit(`the worker ended (${how})`);
      },
    );
  }

  /** Why the desktop can take no work, if it cannot. */
  get fault(): string | undefined {
    return this.activity.status === 'down' ? this.activity.detail : undefined;
  }

  get pid(): number | undefined {
    return this.#child.process?.pid;
  }

  start(): void {
    void this.#child.keepRunning();
  }

  /** Kills a worker that hangs. The next one, which starts by itself, releases the keys that it held. */
  restart(): void {
    this.#child.process?.kill('SIGKILL');
  }

  async stop(): Promise<void> {
    await this.#child.stop(STOP_TIMEOUT_MS);
    this.#onExit('the daemon is stopping');
  }

  #setActivity(activity: DesktopActivity): void {
    this.activity = activity;
    this.emit('activity');
  }

  #onExit(detail: string): void {
    this.ipc.rejectPendingCalls(new Error(detail));
    this.#setActivity({ status: 'down', detail });
    this.emit('exit');
  }
}
