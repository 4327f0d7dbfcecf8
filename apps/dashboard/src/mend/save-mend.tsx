// The review of a recording that mends a task.
import type { Frame, Step, Task, TaskPreview } from '@reprise/schema';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { useLive } from '../api/live.ts';
import { Review } from '../recordings/review.tsx';
import { usePreview } from '../recordings/use-preview.ts';
import { Loaded } from '../shell/loaded.tsx';
import { leaveFor } from '../shell/route.ts';
import { findStep, listsIn } from '../tasks/nesting.ts';
import { Form } from '../ui/action.tsx';
import { Callout, ErrorCallout } from '../ui/parts.tsx';
import { targetOf } from './candidates.ts';
import { effectOf, type MendIntent } from './intent.ts';

interface Props {
  recordingId: string;
  frames: Frame[];
  intent: MendIntent;
}

function MendForm({ recordingId, frames, intent, task, first }: Props & { task: Task; first: TaskPreview }): VNode {
  const [restore, setRestore] = useState<number[]>([]);
  const { preview, error, stale, request } = usePreview(recordingId, first, () => ({ into: intent.into, restore }));
  function isNew(step: Step): boolean {
    const old = findStep(task, step.id)?.step;
    return (
      !old ||
      (!listsIn(step).length && targetOf(old)?.image !== targetOf(step)?.image) ||
      old.description !== step.description
    );
  }
  async function save(): Promise<void> {
    await api().recordings.analyze(recordingId, { ...request, claude: false });
    leaveFor(intent.run ? `/runs/${intent.run}` : `/tasks/${task.id}`);
  }
  return (
    <div class="beside">
      <Review preview={preview} frames={frames} stale={stale} restore={restore} onRestore={setRestore} isNew={isNew} />
      <section class="card padded stack">
        <h2>Mend the task</h2>
        <Form submit={`Save as version ${task.version + 1}`} onSubmit={save}>
          <p>
            This recording {effectOf(intent.into)} in <a href={`#/tasks/${task.id}`}>{task.name}</a>. The rest stays as
            it is.
          </p>
          {preview.analysis.warnings
            .filter((warning) => !task.warnings.includes(warning))
            .map((warning) => (
              <Callout key={warning} tone="warn">
                {warning}
              </Callout>
            ))}
          <ErrorCallout error={error} />
        </Form>
      </section>
    </div>
  );
}

export function SaveMend(props: Props): VNode {
  const { recordingId, intent } = props;
  const live = useLive([recordingId, intent], () =>
    Promise.all([
      api().tasks.get(intent.into.task),
      api().recordings.preview(recordingId, { into: intent.into, claude: false }),
    ]),
  );
  return <Loaded from={live}>{([task, first]) => <MendForm {...props} task={task} first={first} />}</Loaded>;
}
