import type { DaemonEvent } from '@reprise/client';
import type { Frame, Recording } from '@reprise/schema';
import { RECORDING_TITLE } from '@reprise/schema/titles';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct, useLive } from '../api/live.ts';
import { effectOf, intentIn, type MendIntent } from '../mend/intent.ts';
import { SaveMend } from '../mend/save-mend.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { leaveFor, useTitle } from '../shell/route.ts';
import { ActionButton, DeleteButton } from '../ui/action.tsx';
import { formatDuration, formatTime } from '../ui/format.ts';
import { Callout, Empty, Facts, Heading } from '../ui/parts.tsx';
import { Filmstrip } from './filmstrip.tsx';
import { recordingName } from './list.tsx';
import { MakeTask } from './make-task.tsx';
import { Marks } from './marks.tsx';

interface Props {
  recording: Recording;
  frames: Frame[];
  intent?: MendIntent;
}

function RecordingView({ recording, frames, intent }: Props): VNode {
  const { id, status, createdAt, endedAt, error, warnings } = recording;
  const canAct = useContext(CanAct);
  const isRecording = status === 'recording';
  const canReview = canAct && !isRecording && frames.length > 0;
  const remove = () =>
    api()
      .recordings.delete(id)
      .then(() => leaveFor('/recordings'));
  useTitle(isRecording ? RECORDING_TITLE : recordingName(recording));
  return (
    <>
      <Heading title={recordingName(recording)} status={isRecording && recording.paused ? 'paused' : status}>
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
      {intent && isRecording && <Callout tone="calm">This recording {effectOf(intent.into)}.</Callout>}
      {canAct && isRecording && <Marks recording={recording} pointing={Boolean(intent?.into.only)} />}
      {canReview && intent && <SaveMend recordingId={id} frames={frames} intent={intent} />}
      {canReview && !intent && <MakeTask recording={recording} frames={frames} />}
      {frames.length ? (
        <Filmstrip frames={frames} />
      ) : (
        <Empty icon="record" title={isRecording ? `Do the ${intent ? 'part' : 'task'} now` : 'Nothing was recorded'}>
          {isRecording ? "Each click and key on the daemon's desktop shows up here." : 'There was no click and no key.'}
        </Empty>
      )}
    </>
  );
}

export function RecordingPage({ id, query }: { id: string; query: URLSearchParams }): VNode {
  const makesStale = (event: DaemonEvent) => 'recordingId' in event && event.recordingId === id;
  const load = async () => ({
    recording: await api().recordings.get(id),
    frames: await api().recordings.listAllFrames(id),
  });
  return (
    <Loaded from={useLive([id], load, makesStale)}>
      {(data) => <RecordingView {...data} intent={intentIn(query)} />}
    </Loaded>
  );
}
