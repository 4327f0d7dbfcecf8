import type { Recording } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct, typeStartsWith, useLive } from '../api/live.ts';
import { Loaded, Pager } from '../shell/loaded.tsx';
import { useTitle, withQuery } from '../shell/route.ts';
import { DialogButton, Form } from '../ui/action.tsx';
import { formatTime } from '../ui/format.ts';
import { Empty, Field, Heading, Status, Table } from '../ui/parts.tsx';
import { startRecording } from './start.ts';

export const recordingName = ({ name }: Recording): string => name ?? 'Unnamed recording';

export function RecordingsPage({ query }: { query: URLSearchParams }): VNode {
  const cursor = query.get('cursor') || null;
  const live = useLive([cursor], () => api().recordings.list({ cursor, limit: 50 }), typeStartsWith('recording.'));
  const canAct = useContext(CanAct);
  useTitle('Recordings');
  return (
    <>
      <Heading title="Recordings">
        {canAct && (
          <DialogButton label="Record" icon="record" kind="primary" title="Record a task">
            {() => (
              <Form submit="Start recording" onSubmit={(field) => startRecording(field('name').trim() || undefined)}>
                <p class="muted">Do the task once on the daemon's desktop, then come back here and stop.</p>
                <Field label="Name">
                  <input name="name" type="text" maxLength={200} placeholder="Save the monthly report" />
                </Field>
              </Form>
            )}
          </DialogButton>
        )}
      </Heading>
      <Loaded from={live}>
        {({ items, next }) => (
          <>
            {items.length ? (
              <div class="card">
                <Table columns={['Status', 'Name', 'Frames', 'When']}>
                  {items.map((recording) => (
                    <tr key={recording.id}>
                      <td class="narrow">
                        <Status status={recording.status} />
                      </td>
                      <td>
                        <a class="row-link" href={`#/recordings/${recording.id}`}>
                          {recordingName(recording)}
                        </a>
                      </td>
                      <td class="narrow muted">{recording.frameCount}</td>
                      <td class="when">{formatTime(recording.createdAt)}</td>
                    </tr>
                  ))}
                </Table>
              </div>
            ) : (
              <Empty icon="record" title="No recordings yet">
                Reprise learns a task by watching it once. {canAct ? 'Press Record, or run' : 'Run'}{' '}
                <code>reprise record</code> in a terminal.
              </Empty>
            )}
            <Pager linkTo={(cursor) => withQuery('/recordings', { cursor })} cursor={cursor} next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}
