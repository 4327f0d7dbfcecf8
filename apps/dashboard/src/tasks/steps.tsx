import type { Run, Step, Task } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { CanAct } from '../api/live.ts';
import { MendByShowing } from '../mend/by-showing.tsx';
import { DialogButton } from '../ui/action.tsx';
import type { NumberedStep } from './nesting.ts';
import { paramLabelsOf } from './param-labels.ts';
import { weaknessOf } from './recent-runs.tsx';
import { StepForm } from './step-form.tsx';
import { StepList } from './step-list.tsx';

export function Steps({ task, runs }: { task: Task; runs: Run[] }): VNode {
  const canAct = useContext(CanAct);
  function tagsOf(step: Step): VNode | undefined {
    const weakness = weaknessOf(step, runs);
    return (
      weakness && (
        <span class="tag warn">
          By {weakness.locators} in {weakness.weak} of {weakness.total}
        </span>
      )
    );
  }
  const actionsOf = ({ step, number }: NumberedStep) =>
    canAct && (
      <DialogButton label="Edit" kind="quiet" title={`Edit step ${number}`}>
        {(close) => (
          <>
            <StepForm taskId={task.id} step={step} onSaved={close} />
            <div class="tags dialog-foot">
              <MendByShowing task={task} at={{ step, number }} />
            </div>
          </>
        )}
      </DialogButton>
    );
  const shared = { tagsOf, actionsOf, paramLabels: paramLabelsOf(task) };
  return (
    <div class="stack">
      <div class="card">
        <StepList label="Steps" steps={task.steps} {...shared} />
      </div>
      {task.finally && (
        <>
          <h2>
            Finally <span class="muted">after a pass, a failure or a timeout</span>
          </h2>
          <div class="card">
            <StepList label="Finally" steps={task.finally} prefix="finally." {...shared} />
          </div>
        </>
      )}
    </div>
  );
}
