import { readFile } from 'node:fs/promises';
import { behaviourOf, indexOfSteps } from '@reprise/engine/evolve/edit';
import { Failure } from '@reprise/engine/failure';
import { Progress } from '@reprise/engine/progress';
import type { Run, RunErrorCode, Step, Task } from '@reprise/schema';
import { withoutSettings } from '../../config/environment.ts';
import type { Outcome } from '../../protocol/fleet.ts';
import type { Services } from '../../services.ts';
import type { ProposalRow } from './store.ts';

type Parts = Pick<Services, 'settings' | 'log' | 'tasks' | 'images' | 'runs' | 'screenshots' | 'proposals'>;

const HEALING_MS = 10 * 60_000;
const MOST_REPAIRS = 3;
const RECENT_RUNS = 20;
/** These say nothing of a change that is on trial. */
const NOT_THE_TASKS_FAULT = new Set<RunErrorCode | undefined>([
  'desktop_locked',
  'desktop_unavailable',
  'pointer_unavailable',
  'stopped_by_person',
  'invalid_param',
  'spending_cap',
  'internal',
]);

const isWhole = ({ options }: Run): boolean => !options.dryRun && (options.from ?? 1) === 1 && options.to === undefined;

/** Learns from each run that ends: it judges changes on trial, refreshes evidence, and proposes repairs and scripts. */
export class Evolver {
  readonly #stopping = new AbortController();
  /** One task's runs are learned from in turn. */
  readonly #turns = new Map<string, Promise<void>>();

  /** `desktop` is the name of this daemon's own. */
  constructor(
    private readonly parts: Parts,
    private readonly desktop: string,
  ) {
    parts.runs.on('ended', (run, outcome) => {
      if (!outcome || run.options.dryRun || (run.status !== 'passed' && run.status !== 'failed')) return;
      const turn = (this.#turns.get(run.taskId) ?? Promise.resolve())
        .then(() => this.#learn(run, outcome))
        .catch((err) => {
          if (!this.#stopping.signal.aborted) parts.log.warn({ err, runId: run.id }, 'nothing was learned from a run');
        })
        .finally(() => this.#turns.get(run.taskId) === turn && this.#turns.delete(run.taskId));
      this.#turns.set(run.taskId, turn);
    });
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.race([Promise.all(this.#turns.values()), new Progress(300).sleep(300)]);
  }

  async #learn(run: Run, outcome: Outcome): Promise<void> {
    const { tasks, proposals } = this.parts;
    if (!tasks.find(run.taskId)) return;
    const ran = tasks.version(run.taskId, run.taskVersion);
    const onTrial = proposals
      .of(ran.id)
      .filter(({ status, version }) => status === 'approved' && (version ?? 0) <= ran.version);
    const reverted = onTrial.filter((row) => this.#judge(row, ran, run));
    if (!run.options.evolve || tasks.get(ran.id).evolution === 'off') return;
    if (run.status === 'failed') return reverted.length ? undefined : this.#heal(ran, run);
    await this.#refresh(ran, run, outcome);
    // A script is made for this machine's shell and programs.
    if (isWhole(run) && run.desktop === this.desktop) await this.#graduate(ran.id, run);
  }

  /** Keeps or reverts a change that is on trial, if the run says enough. True if it was reverted. */
  #judge(row: ProposalRow, ran: Task, run: Run): boolean {
    const { proposals } = this.parts;
    if (indexOfSteps(ran.steps, row.edit.after) < 0) {
      proposals.settle(row, 'stale');
      return false;
    }
    const own = run.steps.filter(({ stepId }) => row.edit.after.some(({ id }) => id === stepId));
    if (!own.some(({ status }) => status === 'passed' || status === 'failed')) return false;
    if (run.status === 'passed') {
      if (isWhole(run) && (row.kind === 'heal' || own[0]?.locator === 'script')) proposals.settle(row, 'kept');
      return false;
    }
    if (!run.options.evolve || NOT_THE_TASKS_FAULT.has(run.error?.code)) return false;
    proposals.revert(row, `the run ${run.id} failed with it`);
    return true;
  }

  async #refresh(ran: Task, run: Run, { fresh }: Outcome): Promise<void> {
    if (!fresh.length) return;
    const { tasks, images } = this.parts;
    const { refreshEvidence } = await import('@reprise/engine/evolve/refresh');
    const seen = fresh.map((it) => ({ ...it, png: Buffer.from(it.png, 'base64') }));
    const { steps, pictures } = refreshEvidence(ran.steps, seen);
    for (const png of pictures) await images.put(png);
    if (tasks.find(ran.id)?.version !== ran.version) return;
    tasks.update(ran.id, { ...ran, steps }, `Refreshed the pictures of its targets from the run ${run.id}`);
  }

  async #graduate(taskId: string, run: Run): Promise<void> {
    const { tasks, runs, proposals, settings } = this.parts;
    const { graduations, PASSES_TO_GRADUATE } = await import('@reprise/engine/evolve/graduate');
    const last = runs
      .list({ taskId, limit: RECENT_RUNS })
      .items.filter((it) => isWhole(it) && (it.status === 'passed' || it.status === 'failed'));
    // A run that stopped before it reached the steps says nothing against them.
    const passes = (steps: Step[]) => {
      const reached = last.filter((it) =>
        it.steps.some(({ stepId, status }) => stepId === steps[0]?.id && status !== 'pending'),
      );
      const recent = reached.slice(0, PASSES_TO_GRADUATE);
      const passed = (it: Run) =>
        it.status === 'passed' && indexOfSteps(tasks.version(taskId, it.taskVersion).steps, steps) >= 0;
      return recent.length === PASSES_TO_GRADUATE && recent.every(passed);
    };
    const offered = proposals.of(taskId).filter(({ kind, status }) => kind === 'graduate' && status !== 'stale');
    const wanted = (steps: Step[]) =>
      !offered.some(({ edit }) => behaviourOf(edit.before) === behaviourOf(steps)) && passes(steps);
    for (const change of await graduations(tasks.get(taskId), withoutSettings(settings.env), wanted)) {
      proposals.offer(taskId, change, { kind: 'graduate', runId: run.id });
    }
  }

  async #heal(ran: Task, run: Run): Promise<void> {
    const { settings, tasks, proposals, runs, screenshots, images, log } = this.parts;
    if ('off' in settings.claude) return;
    const [{ Claude }, { healableIn, proposeRepair }] = await Promise.all([
      import('@reprise/engine/claude/client'),
      import('@reprise/engine/evolve/heal'),
    ]);
    const failing = healableIn(ran, run);
    if (!failing || indexOfSteps(tasks.get(ran.id).steps, [failing.step]) < 0) return;
    const { step, result } = failing;
    const earlier = proposals
      .of(ran.id)
      .filter(({ kind, edit }) => kind === 'heal' && indexOfSteps(edit.before, [step]) >= 0);
    const turnedDown = earlier
      .filter(({ status }) => status === 'rejected' || status === 'reverted')
      .map(({ reason }) => reason);
    if (
      turnedDown.length >= MOST_REPAIRS ||
      earlier.some(({ status }) => status === 'pending' || status === 'approved')
    )
      return;

    const pictureOf = (file?: string) => (file ? readFile(file).catch(() => undefined) : undefined);
    const imageId = 'target' in step ? step.target?.image : undefined;
    const screenshot = await pictureOf(result.screenshots && screenshots.fileOf(run.id, result.screenshots.after));
    const image = await pictureOf(imageId && images.fileOf(imageId));
    const claude = new Claude(settings.claude, {
      capUsd: run.options.maxCostUsd ?? settings.claude.runUsd,
      spent: run.usage,
    });
    try {
      const progress = new Progress(HEALING_MS, this.#stopping.signal);
      const change = await proposeRepair(progress, claude, { task: ran, step, result, screenshot, image, turnedDown });
      if (change) proposals.offer(ran.id, change, { kind: 'heal', runId: run.id, usage: claude.usage });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      log.warn({ runId: run.id }, `no repair was proposed: ${error.message}`);
    } finally {
      if (claude.usage.calls) runs.charge(run.id, claude.usage);
    }
  }
}
