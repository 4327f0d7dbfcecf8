import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api, credentials } from '../api/client.ts';
import { followEvents } from '../api/events.ts';
import { CanAct, useLive } from '../api/live.ts';
import { DesktopsPage } from '../desktops/desktops.tsx';
import { RecordingsPage } from '../recordings/list.tsx';
import { RecordingPage } from '../recordings/page.tsx';
import { RunsPage } from '../runs/list.tsx';
import { RunPage } from '../runs/page.tsx';
import { dropAllDrafts } from '../tasks/drafts.ts';
import { TasksPage } from '../tasks/list.tsx';
import { TaskPage } from '../tasks/page.tsx';
import { Brand, Icon, type IconName } from '../ui/icon.tsx';
import { Empty } from '../ui/parts.tsx';
import { Loaded } from './loaded.tsx';
import { type Route, useRoute } from './route.ts';
import { useScrollMemory } from './scroll.ts';

const SECTIONS: [path: string, name: string, icon: IconName][] = [
  ['runs', 'Runs', 'play'],
  ['tasks', 'Tasks', 'list'],
  ['recordings', 'Recordings', 'record'],
  ['desktops', 'Desktops', 'desktop'],
];

function CurrentPage({ parts: [section = 'runs', id, tab], query }: Route): VNode {
  if (section === 'runs') return id ? <RunPage key={id} id={id} /> : <RunsPage query={query} />;
  if (section === 'tasks') return id ? <TaskPage key={id} id={id} tab={tab} /> : <TasksPage />;
  if (section === 'recordings')
    return id ? <RecordingPage key={id} id={id} query={query} /> : <RecordingsPage query={query} />;
  if (section === 'desktops') return <DesktopsPage />;
  return (
    <Empty icon="alert" title="There is no such page">
      <a href="#/runs">Go to the runs</a>
    </Empty>
  );
}

function signOut(): void {
  dropAllDrafts();
  credentials.set(null);
}

export function Shell({ token }: { token: string }): VNode {
  const route = useRoute();
  const [section = 'runs', id] = route.parts;
  const about = useLive([], () => api().daemon.about());
  const [connected, setConnected] = useState(true);
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    const following = new AbortController();
    void followEvents(token, setConnected, following.signal);
    return () => following.abort();
  }, [token]);
  // A narrow token sees its own runs, and nothing else.
  const sections = SECTIONS.filter(([path]) => about.data?.access !== 'run' || path === 'runs');
  const page = JSON.stringify([section, id, String(route.query)]);
  useEffect(() => main.current?.focus({ preventScroll: true }), [section, id, route.query.get('cursor')]);
  useScrollMemory(page);

  return (
    <>
      <header class="bar">
        <Brand />
        <nav aria-label="Sections">
          {sections.map(([path, name, icon]) => (
            <a key={path} class="section" href={`#/${path}`} aria-current={path === section ? 'page' : undefined}>
              <Icon name={icon} />
              {name}
            </a>
          ))}
        </nav>
        <div class="actions">
          {about.data?.access === 'read' && <span class="tag">Read-only</span>}
          <a class="button quiet" href="docs">
            API
          </a>
          <button type="button" class="quiet" onClick={signOut}>
            Sign out
          </button>
        </div>
      </header>
      <div role="status">
        {!connected && <p class="offline warn">The daemon does not answer. This page catches up when it is back.</p>}
      </div>
      <main ref={main} tabIndex={-1}>
        <Loaded from={about}>
          {({ access }) => (
            <CanAct.Provider value={access === 'full'}>
              <CurrentPage {...route} />
            </CanAct.Provider>
          )}
        </Loaded>
      </main>
    </>
  );
}
