import type { Page, Run, StepEvidence } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { download, get, post } from '../api/client.ts';
import { CanAct, useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { useTitle } from '../shell/route.ts';
import { Action, Opener } from '../ui/action.tsx';
import { RunForm } from './form.tsx';
import { RunView } from './view.tsx';
import { isOpen } from './words.ts';

export function RunPage({ id }: { id: string }): VNode {
  const path = `/runs/${id}`;
  const canAct = useContext(CanAct);
  const live = useLive(path, get<Run>, (event) => 'runId' in event && event.runId === id);
  const evidence = useLive(`${path}/evidence`, get<Page<StepEvidence>>);
  useTitle(live.data && `${live.data.taskName}: ${live.data.status}`);
  return (
    <Loaded from={live}>
      {(run) => (
        <RunView run={run} evidence={evidence.data?.items ?? []} taskLink={`#/tasks/${run.taskId}`}>
          {!isOpen(run) && (
            <Action label="Report" icon="download" does={() => download(`${path}/report.html`, `report-${id}.html`)} />
          )}
          {canAct && isOpen(run) && (
            <Action label="Cancel" icon="stop" kind="danger" does={() => post(`${path}/cancel`)} />
          )}
          {canAct && !isOpen(run) && (
            <Opener label="Run again" icon="again" kind="primary" title={`Run ${run.taskName}`}>
              {() => <RunForm taskId={run.taskId} earlier={run} />}
            </Opener>
          )}
        </RunView>
      )}
    </Loaded>
  );
}
