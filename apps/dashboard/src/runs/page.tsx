import { hasEnded } from '@reprise/client';
import type { Artifact, Run } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { api, nullIfNotFound, saveAs } from '../api/client.ts';
import { CanAct, typeStartsWith, useLive } from '../api/live.ts';
import { Mend } from '../mend/mend.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { leaveFor, useTitle } from '../shell/route.ts';
import { ActionButton, DeleteButton, DialogButton } from '../ui/action.tsx';
import { RunForm } from './form.tsx';
import { useEvidence, useLiveRun } from './live-run.ts';
import { RunView } from './view.tsx';

function LoadedRun({ run }: { run: Run }): VNode {
  const { id, taskId } = run;
  const canAct = useContext(CanAct);
  const evidence = useEvidence(id);
  const task = useLive([taskId], () => api().tasks.get(taskId).catch(nullIfNotFound), typeStartsWith('task.')).data;
  const ended = hasEnded(run);
  const version = `Version ${run.taskVersion}`;
  const saveReport = async () => saveAs(`report-${id}.html`, await api().runs.report(id));
  const saveArtifact = async ({ name }: Artifact) =>
    saveAs(name, { bytes: await api().runs.artifact(id, name), contentType: 'application/octet-stream' });
  async function remove(): Promise<void> {
    await api().runs.delete(id);
    leaveFor('/runs');
  }
  return (
    <RunView
      run={run}
      evidence={evidence}
      task={task ? <a href={`#/tasks/${taskId}`}>{version}</a> : `${version}${task === null ? ', since deleted' : ''}`}
      showArtifact={(artifact, words) => (
        <ActionButton key={artifact.name} label={words} icon="download" onPress={() => saveArtifact(artifact)} />
      )}
      remedy={canAct && task && run.status === 'failed' && <Mend run={run} task={task} />}
    >
      {canAct && ended && (
        <DeleteButton what="run" effect="Its steps, screenshots, outputs and artifacts go." onPress={remove} />
      )}
      {ended && <ActionButton label="Report" icon="download" onPress={saveReport} />}
      {canAct && !ended && (
        <ActionButton label="Cancel" icon="stop" kind="danger" onPress={() => api().runs.cancel(id)} />
      )}
      {canAct && ended && task && (
        <DialogButton label="Run again" icon="again" kind="primary" title={`Run ${task.name}`}>
          {() => <RunForm taskId={taskId} earlier={run} />}
        </DialogButton>
      )}
    </RunView>
  );
}

export function RunPage({ id }: { id: string }): VNode {
  const live = useLiveRun(id);
  useTitle(live.data && `${live.data.taskName}: ${live.data.status}`);
  return <Loaded from={live}>{(run) => <LoadedRun run={run} />}</Loaded>;
}
