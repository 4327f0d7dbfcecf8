import { hasEnded } from '@reprise/client';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { api, saveAs } from '../api/client.ts';
import { CanAct, useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { useTitle } from '../shell/route.ts';
import { ActionButton, DialogButton } from '../ui/action.tsx';
import { RunForm } from './form.tsx';
import { RunView } from './view.tsx';

export function RunPage({ id }: { id: string }): VNode {
  const canAct = useContext(CanAct);
  const live = useLive(
    [id],
    () => api().runs.get(id),
    (event) => 'runId' in event && event.runId === id,
  );
  const evidence = useLive([id], () => api().runs.evidence(id));
  const saveReport = async () => saveAs(`report-${id}.html`, await api().runs.report(id));
  useTitle(live.data && `${live.data.taskName}: ${live.data.status}`);
  return (
    <Loaded from={live}>
      {(run) => (
        <RunView run={run} evidence={evidence.data ?? []} taskLink={`#/tasks/${run.taskId}`}>
          {hasEnded(run) && <ActionButton label="Report" icon="download" onPress={saveReport} />}
          {canAct && !hasEnded(run) && (
            <ActionButton label="Cancel" icon="stop" kind="danger" onPress={() => api().runs.cancel(id)} />
          )}
          {canAct && hasEnded(run) && (
            <DialogButton label="Run again" icon="again" kind="primary" title={`Run ${run.taskName}`}>
              {() => <RunForm taskId={run.taskId} earlier={run} />}
            </DialogButton>
          )}
        </RunView>
      )}
    </Loaded>
  );
}
