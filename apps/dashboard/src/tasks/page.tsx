import type { Param, Task } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct, typeStartsWith, useLive } from '../api/live.ts';
import { CancelQueued } from '../runs/cancel-queued.tsx';
import { RunForm } from '../runs/form.tsx';
import { LinkIfFound } from '../shell/link.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { leaveFor, useTitle } from '../shell/route.ts';
import { DeleteButton, DialogButton } from '../ui/action.tsx';
import { formatTime } from '../ui/format.ts';
import { Callout, Facts, Heading } from '../ui/parts.tsx';
import { readDraft } from './drafts.ts';
import { paramLabelsOf } from './param-labels.ts';
import { Proposals } from './proposals.tsx';
import { RecentRuns } from './recent-runs.tsx';
import { Steps } from './steps.tsx';
import { Versions } from './versions.tsx';
import { YamlTab } from './yaml-tab.tsx';

const RECENT_RUNS = 30;
const TABS = { steps: 'Steps', versions: 'Versions', proposals: 'Proposals', yaml: 'YAML' };

function kindOf({ from, secret, file }: Param): string {
  if (from) return `the stored secret ${from}`;
  return secret ? 'secret' : file ? 'a file' : 'required';
}

function Summary({ task }: { task: Task }): VNode {
  const labels = paramLabelsOf(task);
  const params = Object.entries(task.params ?? {}).map(([name, param]) => (
    <code key={name} class="value">
      {labels.get(name) ?? name} {param.default === undefined ? `(${kindOf(param)})` : `= ${param.default}`}
    </code>
  ));
  return (
    <Facts
      of={[
        ['Version', task.version],
        ['Changed', formatTime(task.updatedAt)],
        [
          'Made from',
          task.recordingId && (
            <LinkIfFound to="recordings" id={task.recordingId} otherwise="since deleted">
              A recording
            </LinkIfFound>
          ),
        ],
        ['Parameters', params.length > 0 && params],
        ['Artifacts', task.artifacts?.join(', ')],
        ['It worked if', task.successCriteria],
      ]}
    />
  );
}

function TaskView({ task, tab }: { task: Task; tab: string }): VNode {
  const { id, name } = task;
  const canAct = useContext(CanAct);
  const loadRuns = () => api().runs.list({ task: id, limit: RECENT_RUNS });
  const runs = useLive([id], loadRuns, typeStartsWith('run.finished', 'run.deleted')).data?.items ?? [];
  const proposals = useLive([id], () => api().proposals.listAll({ task: id }), typeStartsWith('task.'));
  const pending = proposals.data?.filter(({ status }) => status === 'pending').length ?? 0;
  const remove = () =>
    api()
      .tasks.delete(id)
      .then(() => leaveFor('/tasks'));
  useTitle(name);
  return (
    <>
      <Heading title={name}>
        {canAct && (
          <>
            <CancelQueued task={id} />
            <DeleteButton what="task" effect="All its versions go. Its runs and its recording stay." onPress={remove} />
            <DialogButton label="Run" icon="play" kind="primary" title={`Run ${name}`}>
              {() => <RunForm taskId={id} />}
            </DialogButton>
          </>
        )}
      </Heading>
      {task.description && <p>{task.description}</p>}
      <Summary task={task} />
      {task.warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      <nav class="tabs" aria-label="Parts of the task">
        {Object.entries(TABS).map(([path, label]) => (
          <a key={path} href={`#/tasks/${id}/${path}`} aria-current={path === tab ? 'page' : undefined}>
            {label} {path === 'proposals' && pending > 0 && <span class="tag busy">{pending}</span>}
            {path === 'yaml' && tab !== 'yaml' && readDraft(id) && <span class="tag warn">Unsaved</span>}
          </a>
        ))}
      </nav>
      {tab === 'steps' && (
        <div class="beside">
          <Steps task={task} runs={runs} />
          <RecentRuns task={task} runs={runs} />
        </div>
      )}
      {tab === 'versions' && <Versions task={task} />}
      {tab === 'proposals' && <Loaded from={proposals}>{(all) => <Proposals proposals={all} />}</Loaded>}
      {tab === 'yaml' && <YamlTab task={task} />}
    </>
  );
}

export function TaskPage({ id, tab = 'steps' }: { id: string; tab?: string }): VNode {
  const live = useLive([id], () => api().tasks.get(id), typeStartsWith('task.'));
  return <Loaded from={live}>{(task) => <TaskView task={task} tab={tab} />}</Loaded>;
}
