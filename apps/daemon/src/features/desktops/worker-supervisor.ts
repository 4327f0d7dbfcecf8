import { fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { bundled } from '@reprise/engine/bundled';
import { withoutSettings } from '../../config/environment.ts';
import type { Activity } from '../../protocol/fleet.ts';
import { DAEMON, type Link, type LinkCalls, type WorkerConfig } from '../../protocol/ipc.ts';
import { type Message, Rpc, Unheard } from '../../protocol/rpc.ts';
import type { Log } from '../../system/log.ts';
import { KeptChild } from '../../system/restarting-process.ts';

const STOP_MS = 1800;
/** By default glibc keeps the memory of freed screenshots, in a pool for each thread. Apps do not inherit these. */
const THRIFTY_MALLOC = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '262144' };
/** Pixels count towards the heap's limit. With V8's own margin, a dozen screenshots would cause three full collections. */
const HEAP_FLAGS = ['--max-semi-space-size=4', '--heap-growing-percent=200'];

/** The daemon's side of its worker process. It emits `activity` when that changes, and `exit` when a worker is gone. */
export class Supervisor extends EventEmitter<{ activity: []; exit: [] }> {
  readonly link: Link;
  activity: Activity = { status: 'down', detail: 'the worker is starting' };
  readonly #child: KeptChild;

  constructor(
    config: WorkerConfig,
    session: (request: Parameters<LinkCalls['session']>[0]) => Promise<NodeJS.ProcessEnv>,
    log: Log,
  ) {
    super();
    this.link = new Rpc(DAEMON, async (_to, message) => {
      const child = this.#child.process;
      if (!child?.connected) throw new Unheard('the worker is not running');
      child.send(message);
    });
    this.link.handle({
      config: () => config,
      session,
      activity: (activity) => this.#become(activity),
      log: ({ level, message }) => log[level]({ from: 'worker' }, message),
    });
    this.#child = new KeptChild(
      // In a process group of its own it outlives a killed daemon, just long enough to let go of the keys.
      () =>
        fork(bundled('worker.js'), {
          env: { ...withoutSettings(config.env), ...THRIFTY_MALLOC },
          execArgv: HEAP_FLAGS,
          serialization: 'advanced',
          stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
          detached: true,
        }).on('message', (message) => void this.link.receive(message as Message)),
      (how) => {
        log.error({ how }, 'the worker ended; starting another');
        this.#gone(`the worker ended (${how})`);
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
    void this.#child.keep();
  }

  /** Kills a worker that hangs. The next one lets go of whatever it held. */
  replace(): void {
    this.#child.process?.kill('SIGKILL');
  }

  async stop(): Promise<void> {
    await this.#child.stop(STOP_MS);
    this.#gone('the daemon is stopping');
  }

  #become(activity: Activity): void {
    this.activity = activity;
    this.emit('activity');
  }

  #gone(detail: string): void {
    this.link.abandon(new Error(detail));
    this.#become({ status: 'down', detail });
    this.emit('exit');
  }
}
