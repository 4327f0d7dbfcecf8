import { readFile } from 'node:fs/promises';
import { indexOfSteps } from '@reprise/engine/evolve/edit';
import { Failure } from '@reprise/engine/failure';
import { Progress } from '@reprise/engine/progress';
import type { Run, Task } from '@reprise/schema';
import type { Settings } from '../../config/settings.ts';
import type { Log } from '../../system/log.ts';
import type { ScreenshotStore } from '../runs/screenshots.ts';
import type { RunStore } from '../runs/store.ts';
import type { ImageStore } from '../tasks/images.ts';
import type { TaskStore } from '../tasks/store.ts';
import type { ProposalStore } from './store.ts';

const HEALING_TIMEOUT_MS = 10 * 60_000;
/** Claude is not asked about a step again once this many of its repairs were rejected or reverted. */
const MOST_REPAIRS = 3;

export interface HealingDependencies {
  tasks: TaskStore;
  runs: RunStore;
  proposals: ProposalStore;
  images: ImageStore;
  screenshots: ScreenshotStore;
  claude: Settings['claude'];
  log: Log;
}

const readPicture = (file?: string) => (file ? readFile(file).catch(() => undefined) : undefined);

/**
 * Asks Claude how to repair the step at which a run failed, and proposes that. `task` is the version that the run used.
 */
export async function proposeHealing(
  deps: HealingDependencies,
  task: Task,
  run: Run,
  signal: AbortSignal,
): Promise<void> {
  const { claude: settings, tasks, proposals, runs, screenshots, images, log } = deps;
  if ('off' in settings) return;
  const [{ Claude }, { healableIn, proposeRepair }] = await Promise.all([
    import('@reprise/engine/claude/client'),
    import('@reprise/engine/evolve/heal'),
  ]);
  const failing = healableIn(task, run);
  if (!failing) return;
  const { step, result } = failing;
  const hasChangedSince = indexOfSteps(tasks.get(task.id).steps, [step]) < 0;
  if (hasChangedSince) return;
  const earlier = proposals
    .ofTask(task.id)
    .filter(({ kind, edit }) => kind === 'heal' && indexOfSteps(edit.before, [step]) >= 0);
  if (earlier.some(({ status }) => status === 'pending' || status === 'approved')) return;
  const turnedDown = earlier
    .filter(({ status }) => status === 'rejected' || status === 'reverted')
    .map(({ reason }) => reason);
  if (turnedDown.length >= MOST_REPAIRS) return;

  const imageId = 'target' in step ? step.target?.image : undefined;
  const screenshot = await readPicture(result.screenshots && screenshots.fileOf(run.id, result.screenshots.after));
  const image = await readPicture(imageId && images.fileOf(imageId));
  const claude = new Claude(settings, { capUsd: run.options.maxCostUsd ?? settings.runUsd, spent: run.usage });
  try {
    const progress = new Progress(HEALING_TIMEOUT_MS, signal);
    const change = await proposeRepair(progress, claude, { task, step, result, screenshot, image, turnedDown });
    if (change) proposals.offer(task.id, change, { kind: 'heal', runId: run.id, usage: claude.usage });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    log.warn({ runId: run.id }, `no repair was proposed: ${error.message}`);
  } finally {
    if (claude.usage.calls) runs.setUsage(run.id, claude.usage);
  }
}
