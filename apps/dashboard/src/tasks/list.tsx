import type { TaskSummary } from '@reprise/schema';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { typeStartsWith, useLive } from '../api/live.ts';
import { scopeOf } from '../runs/labels.ts';
import { Loaded } from '../shell/loaded.tsx';
import { useTitle } from '../shell/route.ts';
import { counted, formatTime } from '../ui/format.ts';
import { Empty, Heading, Status, Table } from '../ui/parts.tsx';

const TaskRow = ({ task, proposals }: { task: TaskSummary; proposals: number }): VNode => (
  <tr>
    <td class="narrow">
      {task.lastRun ? <Status status={task.lastRun.status} /> : <span class="muted">Never run</span>}
    </td>
    <td>
      <a class="row-link" href={`#/tasks/${task.id}`}>
        {task.name}
      </a>{' '}
      {proposals > 0 && <span class="tag busy">{counted(proposals, 'proposal')}</span>}
      {task.lastRun && scopeOf(task.lastRun) && <span class="tag warn">{scopeOf(task.lastRun)}</span>}
      <small class="line">{task.description}</small>
    </td>
    <td class="narrow muted">{task.stepCount}</td>
    <td class="narrow muted">{task.runCount.toLocaleString()}</td>
    <td class="when">{formatTime(task.updatedAt)}</td>
  </tr>
);

export function TasksPage(): VNode {
  const live = useLive([], () => api().tasks.listAll(), typeStartsWith('task.', 'run.'));
  const pending = useLive([], () => api().proposals.listAll({ status: 'pending' }), typeStartsWith('task.'));
  const [search, setSearch] = useState('');
  const matchesSearch = ({ name, description = '' }: TaskSummary) =>
    `${name} ${description}`.toLowerCase().includes(search.trim().toLowerCase());
  useTitle('Tasks');
  return (
    <>
      <Heading title="Tasks">
        <input
          type="search"
          aria-label="Search the tasks"
          placeholder="Search"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </Heading>
      <Loaded from={live}>
        {(tasks) =>
          tasks.some(matchesSearch) ? (
            <div class="card">
              <Table columns={['Last run', 'Task', 'Steps', 'Runs', 'Changed']}>
                {tasks.filter(matchesSearch).map((task) => (
                  <TaskRow
                    key={task.id}
                    task={task}
                    proposals={pending.data?.filter(({ taskId }) => taskId === task.id).length ?? 0}
                  />
                ))}
              </Table>
            </div>
          ) : tasks.length ? (
            <Empty icon="list" title="No task fits this search">
              The search looks at names and descriptions.
            </Empty>
          ) : (
            <Empty icon="list" title="No tasks yet">
              Make one from a <a href="#/recordings">recording</a>, or bring one in with <code>reprise import</code>.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}
