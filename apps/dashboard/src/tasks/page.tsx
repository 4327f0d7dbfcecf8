import type { Page, Proposal, Run, Task } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { get, getAll, request } from '../api/client.ts';
import { CanAct, ofKind, useLive } from '../api/live.ts';
import { RunForm } from '../runs/form.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { go, useTitle } from '../shell/route.ts';
import { Delete, Opener } from '../ui/action.tsx';
import { moment } from '../ui/format.ts';
import { Facts, Heading } from '../ui/parts.tsx';
import { Health } from './health.tsx';
import { Proposals, Versions } from './history.tsx';
import { Source } from './source.tsx';
import { Steps } from './steps.tsx';

const RECENT_RUNS = 30;
const TABS = { steps: 'Steps', versions: 'Versions', proposals: 'Proposals', yaml: 'YAML' };

function Summary({ task }: { task: Task }): VNode {
  const params = Object.entries(task.params ?? {}).map(([name, param]) => (
    <code key={name} class="value">
      {name} {param.default === undefined ? `(${param.secret ? 'secret' : 'required'})` : `= ${param.default}`}
    </code>
  ));
  return (
    <Facts
      of={[
        ['Version', task.version],
        ['Changed', moment(task.updatedAt)],
        ['Made from', task.recordingId && <a href={`#/recordings/${task.recordingId}`}>A recording</a>],
        ['Parameters', params.length > 0 && params],
        ['It worked if', task.successCriteria],
      ]}
    />
  );
}

function TaskView({ task, tab }: { task: Task; tab: string }): VNode {
  const { id, name } = task;
  const canAct = useContext(CanAct);
  const runs =
    useLive(`/runs?task=${id}&limit=${RECENT_RUNS}`, get<Page<Run>>, ofKind('run.finished')).data?.items ?? [];
  const proposals = useLive(id, () => getAll<Proposal>('/proposals', { task: id }), ofKind('task.'));
  const pending = proposals.data?.filter(({ status }) => status === 'pending').length ?? 0;
  const remove = () => request('DELETE', `/tasks/${id}`).then(() => go('/tasks'));
  useTitle(name);
  return (
    <>
      <Heading title={name}>
        {canAct && (
          <>
            <Delete what="task" effect="All its versions go. Its runs and its recording stay." does={remove} />
            <Opener label="Run" icon="play" kind="primary" title={`Run ${name}`}>
              {() => <RunForm taskId={id} />}
            </Opener>
          </>
        )}
      </Heading>
      {task.description && <p>{task.description}</p>}
      <Summary task={task} />
      <nav class="tabs" aria-label="Parts of the task">
        {Object.entries(TABS).map(([path, label]) => (
          <a key={path} href={`#/tasks/${id}/${path}`} aria-current={path === tab ? 'page' : undefined}>
            {label} {path === 'proposals' && pending > 0 && <span class="tag busy">{pending}</span>}
          </a>
        ))}
      </nav>
      {tab === 'steps' && (
        <div class="beside">
          <Steps task={task} runs={runs} />
          <Health task={task} runs={runs} />
        </div>
      )}
      {tab === 'versions' && <Versions task={task} />}
      {tab === 'proposals' && <Loaded from={proposals}>{(all) => <Proposals proposals={all} />}</Loaded>}
      {tab === 'yaml' && <Source taskId={id} />}
    </>
  );
}

export function TaskPage({ id, tab = 'steps' }: { id: string; tab?: string }): VNode {
  const live = useLive(`/tasks/${id}`, get<Task>, ofKind('task.'));
  return <Loaded from={live}>{(task) => <TaskView task={task} tab={tab} />}</Loaded>;
}
