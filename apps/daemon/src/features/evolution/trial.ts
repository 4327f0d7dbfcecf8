import { indexOfSteps } from '@reprise/engine/evolve/edit';
import type { Run, RunErrorCode, Task } from '@reprise/schema';
import type { ProposalRow, ProposalStore } from './store.ts';
import { isWholeRun } from './whole-run.ts';

/** These failures come from the machine, the person or the request, so they say nothing about a change to the task. */
const NOT_THE_TASKS_FAULT = new Set<RunErrorCode | undefined>([
  'desktop_locked',
  'desktop_unavailable',
  'pointer_unavailable',
  'stopped_by_person',
  'invalid_param',
  'spending_cap',
  'internal',
]);

/** The repaired steps worked, and a later step could not find its own control, which is a drift of its own. */
function failedByLaterDrift(row: ProposalRow, results: Run['steps'], { error }: Run): boolean {
  const isDrift = error?.code === 'target_not_found' || error?.code === 'target_ambiguous';
  return row.kind === 'heal' && isDrift && results.every(({ status }) => status !== 'failed');
}

/** Returns whether the change was reverted. */
function judgeTrial(proposals: ProposalStore, row: ProposalRow, task: Task, run: Run): boolean {
  if (indexOfSteps(task.steps, row.edit.after) < 0) {
    proposals.setStatus(row, 'stale');
    return false;
  }
  const results = run.steps.filter(({ stepId }) => row.edit.after.some(({ id }) => id === stepId));
  const reachedChange = results.some(({ status }) => status === 'passed' || status === 'failed');
  if (!reachedChange) return false;
  if (run.status === 'passed') {
    // A script's step also passes when its UI steps were done instead, which does not show that the script works.
    const usedChange = row.kind === 'heal' || results[0]?.locator === 'script';
    if (isWholeRun(run) && usedChange) proposals.setStatus(row, 'kept');
    return false;
  }
  if (!run.options.evolve || NOT_THE_TASKS_FAULT.has(run.error?.code)) return false;
  if (failedByLaterDrift(row, results, run)) return false;
  proposals.revert(row, `the run ${run.id} failed with it`);
  return true;
}

/**
 * An approved change is on trial: it is kept once a run passes with it, and reverted if a run fails with it,
 * unless that is for another step that needs a repair too.
 * This judges the changes in `task`, the version that the run used. Returns whether any was reverted.
 */
export function judgeTrials(proposals: ProposalStore, task: Task, run: Run): boolean {
  const onTrial = proposals
    .ofTask(task.id)
    .filter(({ status, version }) => status === 'approved' && (version ?? 0) <= task.version);
  return onTrial.map((row) => judgeTrial(proposals, row, task, run)).includes(true);
}
