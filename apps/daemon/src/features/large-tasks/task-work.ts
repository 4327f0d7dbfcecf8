import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { bundled } from '@reprise/engine/bundled';
import { type ProblemCode, type TaskBody, walkTask } from '@reprise/schema';
import PQueue from 'p-queue';
import { ApiError } from '../../http/problems.ts';
import { doJob, type JobArguments, type JobName, type JobResult } from './jobs.ts';

/** Work on this many steps takes some tens of milliseconds, while a process takes hundreds to start. */
const MOST_STEPS_IN_PLACE = 100;
const IDLE_MS = 3000;

export type JobRequest = { name: JobName; args: JobArguments<JobName> };
export type JobAnswer = { result: unknown } | { error: { message: string; code?: ProblemCode } };

const startProcess = (): ChildProcess =>
  fork(bundled('large-task.js'), {
    execArgv: [],
    env: {},
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });

/**
 * Parses, completes and compares tasks. For a large one that takes seconds, in which the daemon would answer nobody, so
 * it is done in a process of its own. That ends soon after its last job, which frees its memory.
 */
export class TaskWork {
  readonly #queue = new PQueue({ concurrency: 1 });
  #child?: ChildProcess;
  #idle?: NodeJS.Timeout;

  constructor(private readonly start: () => ChildProcess = startProcess) {}

  /** Does the job in this process, unless one of the tasks that it works on is large. */
  on<Name extends JobName>(tasks: TaskBody[], name: Name, ...args: JobArguments<Name>): Promise<JobResult<Name>> {
    const isLarge = tasks.some((task) => walkTask(task).length > MOST_STEPS_IN_PLACE);
    return isLarge ? this.inOtherProcess(name, ...args) : doJob(name, args);
  }

  async inOtherProcess<Name extends JobName>(name: Name, ...args: JobArguments<Name>): Promise<JobResult<Name>> {
    const answer = await this.#queue.add(() => this.#ask({ name, args }));
    if ('result' in answer) return answer.result as JobResult<Name>;
    const { code, message } = answer.error;
    throw code ? new ApiError(code, message) : new Error(message);
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }

  async #ask(request: JobRequest): Promise<JobAnswer> {
    clearTimeout(this.#idle);
    if (!this.#child?.connected) this.#child = this.start();
    const [child, done] = [this.#child, new AbortController()];
    const ended = once(child, 'exit', done).then((): JobAnswer[] => [
      { error: { message: 'The process that works on large tasks ended' } },
    ]);
    try {
      const answered = Promise.race([once(child, 'message', done), ended]);
      child.send(request, () => {});
      return (await answered)[0];
    } finally {
      done.abort();
      this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }
}
