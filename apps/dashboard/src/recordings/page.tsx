import type { Frame, Recording } from '@reprise/schema';
import { RECORDING_TITLE } from '@reprise/schema/titles';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { get, getAll, post, request } from '../api/client.ts';
import type { DaemonEvent } from '../api/events.ts';
import { CanAct, useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { go, useTitle } from '../shell/route.ts';
import { Action, Delete } from '../ui/action.tsx';
import { duration, moment } from '../ui/format.ts';
import { Callout, Empty, Facts, Heading } from '../ui/parts.tsx';
import { Filmstrip } from './filmstrip.tsx';
import { nameOf } from './list.tsx';
import { MakeTask } from './make-task.tsx';

function RecordingView({ recording, frames }: { recording: Recording; frames: Frame[] }): VNode {
  const { id, status, createdAt, endedAt, error, warnings } = recording;
  const canAct = useContext(CanAct);
  const going = status === 'recording';
  const remove = () => request('DELETE', `/recordings/${id}`).then(() => go('/recordings'));
  useTitle(going ? RECORDING_TITLE : nameOf(recording));
  return (
    <>
      <Heading title={nameOf(recording)} status={status}>
        {canAct && going && (
          <Action label="Stop" icon="stop" kind="danger" does={() => post(`/recordings/${id}/stop`)} />
        )}
        {canAct && !going && (
          <Delete what="recording" effect="Its frames and screenshots go. Its tasks stay." does={remove} />
        )}
      </Heading>
      <Facts
        of={[
          ['Started', moment(createdAt)],
          ['Length', endedAt && duration(Date.parse(endedAt) - Date.parse(createdAt))],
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
          {canAct && !going && <MakeTask recording={recording} />}
        </div>
      ) : (
        <Empty icon="record" title={going ? 'Do the task now' : 'Nothing was recorded'}>
          {going ? "Each click and key on the daemon's desktop shows up here." : 'There was no click and no key.'}
        </Empty>
      )}
    </>
  );
}

export function RecordingPage({ id }: { id: string }): VNode {
  const stale = (event: DaemonEvent) => 'recordingId' in event && event.recordingId === id;
  const load = async (path: string) => ({
    recording: await get<Recording>(path),
    frames: await getAll<Frame>(`${path}/frames`),
  });
  return <Loaded from={useLive(`/recordings/${id}`, load, stale)}>{(data) => <RecordingView {...data} />}</Loaded>;
}
