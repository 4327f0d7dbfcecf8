import type { DesktopInfo, Page } from '@reprise/schema';
import type { VNode } from 'preact';
import { get } from '../api/client.ts';
import { ofKind, useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { useTitle } from '../shell/route.ts';
import { moment } from '../ui/format.ts';
import { Heading, Status } from '../ui/parts.tsx';
import { LiveScreen } from './screen.tsx';

/** Other daemons' desktops send no events here. */
const POLL_MS = 2000;

function Doing({ desktop: { status, detail, runId, recordingId, self, seenAt } }: { desktop: DesktopInfo }): VNode {
  if (status === 'offline') return <>Last seen {moment(seenAt)}</>;
  if (runId) return <a href={`#/runs/${runId}`}>{detail ?? 'See the run'}</a>;
  if (recordingId && self) return <a href={`#/recordings/${recordingId}`}>See the recording</a>;
  return <>{detail ?? (status === 'idle' && 'Ready for work')}</>;
}

export function DesktopsPage(): VNode {
  const live = useLive('/desktops', get<Page<DesktopInfo>>, ofKind('run.', 'recording.st'), POLL_MS);
  useTitle('Desktops');
  return (
    <>
      <Heading title="Desktops" />
      <div class="trace">
        <Loaded from={live}>
          {({ items }) => (
            <ul class="stack" aria-label="The fleet">
              {items.map((desktop, i) => (
                <li key={i} class="card padded desktop">
                  <div class="heading">
                    <h2>{desktop.name}</h2>
                    <Status status={desktop.status} />
                  </div>
                  <p class="muted">
                    <Doing desktop={desktop} />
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
