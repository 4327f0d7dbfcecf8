import type { DesktopInfo } from '@reprise/schema';
import type { VNode } from 'preact';
import { api } from '../api/client.ts';
import { typeStartsWith, useLive } from '../api/live.ts';
import { LinkIfFound } from '../shell/link.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { useTitle } from '../shell/route.ts';
import { formatTime } from '../ui/format.ts';
import { Heading, Status } from '../ui/parts.tsx';
import { LiveScreen } from './screen.tsx';

/** The list is also polled, because this daemon has no events for the desktops of other daemons. */
const POLL_MS = 2000;

function Activity({ desktop: { status, detail, runId, recordingId, self, seenAt } }: { desktop: DesktopInfo }): VNode {
  if (status === 'offline') return <>Last seen {formatTime(seenAt)}</>;
  if (runId) {
    return (
      <LinkIfFound to="runs" id={runId} otherwise="for another daemon">
        {detail ?? 'A run'}
      </LinkIfFound>
    );
  }
  if (recordingId && self) return <a href={`#/recordings/${recordingId}`}>See the recording</a>;
  return <>{detail ?? (status === 'idle' && 'Ready for work')}</>;
}

export function DesktopsPage(): VNode {
  const live = useLive(
    [],
    () => api().desktops.listAll(),
    typeStartsWith('run.', 'recording.started', 'recording.stopped'),
    POLL_MS,
  );
  useTitle('Desktops');
  return (
    <>
      <Heading title="Desktops" />
      <div class="trace">
        <Loaded from={live}>
          {(desktops) => (
            <ul class="stack" aria-label="The fleet">
              {desktops.map((desktop, i) => (
                <li key={i} class="card padded desktop">
                  <div class="heading">
                    <h2>{desktop.name}</h2>
                    <Status status={desktop.status} />
                  </div>
                  <p class="muted">
                    <Activity desktop={desktop} />
                  </p>
                  <p class="tags">
                    {desktop.self && <span class="tag busy">This desktop</span>}
                    {desktop.pools.map((pool) => (
                      <span key={pool} class="tag">
                        Pool {pool}
                      </span>
                    ))}
                  </p>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <section class="card padded stack">
          <h2>This desktop, live</h2>
          <LiveScreen />
        </section>
      </div>
    </>
  );
}
