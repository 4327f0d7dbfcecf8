// The script of a report: the run view, fed from the data in its own file.
import type { Report } from '@reprise/schema';
import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { RunView } from './runs/view.tsx';
import { Brand } from './ui/icon.tsx';
import { Empty, Field } from './ui/parts.tsx';
import { PictureLoader } from './ui/picture.tsx';
import './styles/base.css';
import './styles/parts.css';
import './styles/run.css';

const { runs, pictures }: Report = JSON.parse(document.getElementById('report')?.textContent ?? '');
const loadPicture = async (link: string) => pictures[link] ?? null;
const failures = runs.filter(({ run }) => run.status !== 'passed');

function ReportPage(): VNode {
  const [shown, setShown] = useState(failures[0] ?? runs[0]);
  return (
    <PictureLoader.Provider value={loadPicture}>
      <header class="bar">
        <Brand />
        <span class="muted">Run report</span>
      </header>
      <main>
        {runs.length > 1 && (
          <Field label={`${runs.length - failures.length} of ${runs.length} runs passed`}>
            <select onChange={({ currentTarget }) => setShown(runs[currentTarget.selectedIndex])}>
              {runs.map((it) => (
                <option key={it.run.id} selected={it === shown}>
                  {it.name ?? it.run.taskName}: {it.run.status}
                </option>
              ))}
            </select>
          </Field>
        )}
        {shown ? (
          <RunView key={shown.run.id} run={shown.run} evidence={shown.evidence} />
        ) : (
          <Empty icon="play" title="Nothing was run">
            The command ended before its first run did.
          </Empty>
        )}
      </main>
    </PictureLoader.Provider>
  );
}

render(<ReportPage />, document.getElementById('app') as HTMLElement);
