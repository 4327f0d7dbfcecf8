import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct, typeStartsWith, useLive } from '../api/live.ts';
import { DialogButton, Form } from '../ui/action.tsx';

/** A button that shows only while runs of the task wait. */
export function CancelQueued({ task }: { task: string }): VNode | null {
  const canAct = useContext(CanAct);
  const queued = useLive([task], () => api().runs.list({ task, status: 'queued', limit: 1 }), typeStartsWith('run.'));
  const [first] = queued.data?.items ?? [];
  if (!canAct || !first) return null;
  return (
    <DialogButton label="Cancel queued runs" icon="stop" title={`Cancel the queued runs of ${first.taskName}?`}>
      {(close) => (
        <Form submit="Cancel them all" danger onSubmit={() => api().runs.cancelQueued(task).then(close)}>
          <p>A run that has already begun goes on.</p>
        </Form>
      )}
    </DialogButton>
  );
}
