import { behaviourOf, indexOfSteps } from '@reprise/engine/evolve/edit';
import type { Run, Step } from '@reprise/schema';
import { withoutSettings } from '../../config/environment.ts';
import type { RunStore } from '../runs/store.ts';
import type { TaskStore } from '../tasks/store.ts';
import type { ProposalStore } from './store.ts';
import { isWholeRun } from './whole-run.ts';

const RECENT_RUNS = 20;

export interface GraduationDependencies {
  tasks: TaskStore;
  runs: RunStore;
  proposals: ProposalStore;
  env: NodeJS.ProcessEnv;
}

/** Proposes scripts in place of UI steps that have passed several times in a row. Such steps are said to graduate. */
export async function proposeScripts({ tasks, runs, proposals, env }: GraduationDependencies, run: Run): Promise<void> {
  const { taskId } = run;
  const { graduations, PASSES_TO_GRADUATE } = await import('@reprise/engine/evolve/graduate');
  const recentRuns = runs
    .list({ taskId, limit: RECENT_RUNS })
    .items.filter((it) => isWholeRun(it) && (it.status === 'passed' || it.status === 'failed'));

  function passedOftenEnough(steps: Step[]): boolean {
    const reachedSteps = (it: Run) =>
      it.steps.some(({ stepId, status }) => stepId === steps[0]?.id && status !== 'pending');
    const passedWithSteps = (it: Run) =>
      it.status === 'passed' && indexOfSteps(tasks.version(taskId, it.taskVersion).steps, steps) >= 0;
    const latest = recentRuns.filter(reachedSteps).slice(0, PASSES_TO_GRADUATE);
    return latest.length === PASSES_TO_GRADUATE && latest.every(passedWithSteps);
  }

  const offered = proposals.ofTask(taskId).filter(({ kind, status }) => kind === 'graduate' && status !== 'stale');
  const isCandidate = (steps: Step[]) =>
    !offered.some(({ edit }) => behaviourOf(edit.before) === behaviourOf(steps)) && passedOftenEnough(steps);
  for (const change of await graduations(tasks.get(taskId), withoutSettings(env), isCandidate)) {
    proposals.offer(taskId, change, { kind: 'graduate', runId: run.id });
  }
}
