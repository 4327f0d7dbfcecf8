// What a failed run's page offers for the step that failed.
import type { Run, RunErrorCode, StepResult, Task } from '@reprise/schema';
import { failedStepOf, isInside } from '@reprise/schema/results';
import type { VNode } from 'preact';
import { api, nullIfNotFound } from '../api/client.ts';
import { typeStartsWith, useLive } from '../api/live.ts';
import { findStep } from '../tasks/nesting.ts';
import { ActionButton } from '../ui/action.tsx';
import { Callout } from '../ui/parts.tsx';
import { MendByShowing } from './by-showing.tsx';
import { isChosenByParam, type Offer, offersFor, targetOf, withOffer } from './candidates.ts';

/** The failures that can mean that the app has changed. Showing a step again would not help with the others. */
const MENDABLE = new Set<RunErrorCode | undefined>([
  'target_not_found',
  'target_ambiguous',
  'target_not_ready',
  'no_effect',
  'wrong_window',
  'wrong_field',
  'unexpected_dialog',
  'app_complained',
  'expectation_failed',
  'read_failed',
]);

/** The task that has the failed step: the run's own, or the innermost one that it called. */
async function ownerOf(failed: StepResult, run: Run, task: Task): Promise<Task | null> {
  let owner: Task | null = task;
  for (const { stepId } of run.steps.filter((it) => isInside(failed, it))) {
    const step: Task['steps'][number] | undefined = owner ? findStep(owner, stepId)?.step : undefined;
    if (step?.action === 'call') owner = await api().tasks.get(step.task).catch(nullIfNotFound);
  }
  return owner;
}

export function Mend({ run, task }: { run: Run; task: Task }): VNode | null {
  const failed = failedStepOf(run.steps);
  const load = async () => failed && ownerOf(failed, run, task);
  const owner = useLive([run.id, task.version], load, typeStartsWith('task.')).data;
  if (!failed || !owner || !MENDABLE.has(failed.error?.code)) return null;
  const isOwn = owner.id === run.taskId;
  // What the run saw says nothing of a step that may have become another since.
  if (isOwn ? owner.version !== run.taskVersion : owner.updatedAt > run.createdAt) {
    return (
      <Callout tone="good" title={`${isOwn ? 'The task' : owner.name} has changed since this run`}>
        <p>
          Run again to try <a href={`#/tasks/${owner.id}/versions`}>version {owner.version}</a>.
        </p>
      </Callout>
    );
  }
  const at = findStep(owner, failed.stepId);
  if (!at) return null;
  const target = targetOf(at.step);
  const offers = offersFor(at.step, failed);
  const accept = (offer: Offer) =>
    api().tasks.update(owner.id, withOffer(owner, at.step, offer), {
      reason: `Mended step ${at.number}: its target is now "${offer.words.slice(0, 200)}"`,
    });
  return (
    <section class="card padded stack mend" aria-label="Mend">
      <div class="heading">
        <h2>
          Mend step {at.number} {!isOwn && `of ${owner.name}`}
        </h2>
        <div class="actions">
          <MendByShowing task={owner} at={at} run={run.id} />
        </div>
      </div>
      {offers.length > 0 && (
        <div>
          <h3>If the control was only renamed, pick its new name. That makes a version which you can roll back</h3>
          <div class="tags">
            {offers.map((offer) => (
              <ActionButton key={offer.number} label={`Use "${offer.words}"`} onPress={() => accept(offer)}>
                <span class="number" aria-hidden="true">
                  {offer.number}
                </span>
              </ActionButton>
            ))}
          </div>
        </div>
      )}
      {target && isChosenByParam(target) && failed.error?.code === 'target_not_found' && (
        <p class="muted">A parameter chooses this target, so no other is proposed. Check the run's values first.</p>
      )}
    </section>
  );
}
