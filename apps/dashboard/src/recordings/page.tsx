import type { DaemonEvent } from '@reprise/client';
import type { Frame, Recording } from '@reprise/schema';
import { RECORDING_TITLE } from '@reprise/schema/titles';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct, useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { leaveFor, useTitle } from '../shell/route.ts';
import { ActionButton, DeleteButton } from '../ui/action.tsx';
import { formatDuration, formatTime } from '../ui/format.ts';
import { Callout, Empty, Facts, Heading } from '../ui/parts.tsx';
import { Filmstrip } from './filmstrip.tsx';
import { recordingName } from './list.tsx';
import { MakeTask } from './make-task.tsx';

function RecordingView({ recording, frames }: { recording: Recording; frames: Frame[] }): VNode {
  const { id, status, createdAt, endedAt, error, warnings } = recording;
  const canAct = useContext(CanAct);
  const isRecording = status === 'recording';
  const remove = () =>
    api()
      .recordings.delete(id)
      .then(() => leaveFor('/recordings'));
  useTitle(isRecording ? RECORDING_TITLE : recordingName(recording));
  return (
    <>
      <Heading title={recordingName(recording)} status={status}>
        {canAct && isRecording && (
          <ActionButton label="Stop" icon="stop" kind="danger" onPress={() => api().recordings.stop(id)} />
        )}
        {canAct && !isRecording && (
          <DeleteButton what="recording" effect="Its frames and screenshots go. Its tasks stay." onPress={remove} />
        )}
      </Heading>
      <Facts
        of={[
          ['Started', formatTime(createdAt)],
          ['Length', endedAt && formatDuration(Date.parse(endedAt) - Date.parse(createdAt))],
          ['Frames', String(frames.length)],
        ]}
      />
      {[...(error ? [error] : []), ...warnings].map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      {frames.length ? (
        <div class="beside">
          <Filmstrip frames={frames} />
          {canAct && !isRecording && <MakeTask recording={recording} />}
        </div>
      ) : (
        <Empty icon="record" title={isRecording ? 'Do the task now' : 'Nothing was recorded'}>
          {isRecording ? "Each click and key on the daemon's desktop shows up here." : 'There was no click and no key.'}
        </Empty>
      )}
    </>
  );
}

export function RecordingPage({ id }: { id: string }): VNode {
  const makesStale = (event: DaemonEvent) => 'recordingId' in event && event.recordingId === id;
  const load = async () => ({
    recording: await api().recordings.get(id),
    frames: await api().recordings.listAllFrames(id),
  });
  return <Loaded from={useLive([id], load, makesStale)}>{(data) => <RecordingView {...data} />}</Loaded>;
}
