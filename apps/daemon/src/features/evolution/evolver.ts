import { setTimeout as sleep } from 'node:timers/promises';
import type { Run, Task } from '@reprise/schema';
import PQueue from 'p-queue';
import type { ReportedResult } from '../../protocol/fleet.ts';
import { type GraduationDependencies, proposeScripts } from './graduation.ts';
import { type HealingDependencies, proposeHealing } from './healing.ts';
import { type RefreshDependencies, refreshPictures } from './refresh.ts';
import { judgeTrials } from './trial.ts';
import { isWholeRun } from './whole-run.ts';

const STOP_TIMEOUT_MS = 300;

interface Dependencies extends GraduationDependencies, HealingDependencies, RefreshDependencies {
  /** The name of this daemon's own desktop. */
  desktopName: string;
}

/** Learns from each run that ends: it judges changes on trial, refreshes pictures, and proposes repairs and scripts. */
export class Evolver {
  readonly #stopping = new AbortController();
  /** A queue for each task, because what is learned from one run depends on what the run before it changed. */
  readonly #queues = new Map<string, PQueue>();

  constructor(private readonly deps: Dependencies) {
    deps.runs.on('ended', (run, result) => {
      if (!result || run.options.dryRun || (run.status !== 'passed' && run.status !== 'failed')) return;
      this.#queueOf(run.taskId)
        .add(() => this.#learn(run, result))
        .catch((err) => {
          if (!this.#stopping.signal.aborted) deps.log.warn({ err, runId: run.id }, 'nothing was learned from a run');
        });
    });
  }

  /** Resolves once it has learned from all runs that have ended so far. */
  async onIdle(): Promise<void> {
    await Promise.all([...this.#queues.values()].map((queue) => queue.onIdle()));
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.race([this.onIdle(), sleep(STOP_TIMEOUT_MS)]);
  }

  #queueOf(taskId: string): PQueue {
    const queue =
      this.#queues.get(taskId) ?? new PQueue({ concurrency: 1 }).on('idle', () => this.#queues.delete(taskId));
    this.#queues.set(taskId, queue);
    return queue;
  }

  async #learn(run: Run, result: ReportedResult): Promise<void> {
    const { tasks, runs } = this.deps;
    for (const { id, version } of runs.stateOf(run.id) ? runs.tasksOf(run.id) : []) {
      if (tasks.find(id)) await this.#learnFor(tasks.version(id, version), run, result);
    }
  }

  /** `task` is the run's own, or one that it called. */
  async #learnFor(task: Task, run: Run, result: ReportedResult): Promise<void> {
    const { tasks, proposals, desktopName } = this.deps;
    const reverted = judgeTrials(proposals, task, run);
    if (!run.options.evolve || tasks.get(task.id).evolution === 'off') return;
    if (run.status === 'failed') {
      // The change that was just reverted may be all that was wrong, which the next run will show.
      if (!reverted) await proposeHealing(this.deps, task, run, this.#stopping.signal);
      return;
    }
    // A throw-away desktop has another theme and other settings than the one that the task was made for.
    if (task.id !== run.taskId || run.options.isolated) return;
    await refreshPictures(this.deps, task, run, result);
    // A script is made for this machine's shell and programs, which another desktop may not have.
    if (isWholeRun(run) && run.desktop === desktopName) await proposeScripts(this.deps, run);
  }
}
