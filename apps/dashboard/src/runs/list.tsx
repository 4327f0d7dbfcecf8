import type { Page, Run, TaskSummary } from '@reprise/schema';
import type { VNode } from 'preact';
import { get, getAll } from '../api/client.ts';
import { ofKind, useLive } from '../api/live.ts';
import { Loaded, Pager } from '../shell/loaded.tsx';
import { go, useTitle, withQuery } from '../shell/route.ts';
import { duration, moment } from '../ui/format.ts';
import { Empty, Heading, Status, Table } from '../ui/parts.tsx';

const STATUSES = ['queued', 'running', 'passed', 'failed', 'cancelled', 'interrupted'];

const RunRow = ({ run }: { run: Run }): VNode => (
  <tr>
    <td class="narrow">
      <Status status={run.status} />
    </td>
    <td>
      <a class="row-link" href={`#/runs/${run.id}`}>
        {run.taskName}
      </a>
      <small class="line">
        {run.error?.message ??
          Object.entries(run.params)
            .map((entry) => entry.join(' = '))
            .join(', ')}
      </small>
    </td>
    <td class="muted">{run.desktop ?? run.pool}</td>
    <td class="narrow muted">{duration(run.durationMs)}</td>
    <td class="when">{moment(run.createdAt)}</td>
  </tr>
);

export function RunsPage({ query }: { query: URLSearchParams }): VNode {
  const [task, status, cursor] = [query.get('task'), query.get('status'), query.get('cursor')];
  const runs = useLive(withQuery('/runs', { task, status, cursor, limit: '50' }), get<Page<Run>>, ofKind('run.'));
  const tasks = useLive('/tasks', getAll<TaskSummary>, ofKind('task.'));
  const linkTo = (changes: Record<string, string | undefined>) => withQuery('/runs', { task, status, ...changes });
  useTitle('Runs');
  return (
    <>
      <Heading title="Runs">
        <select
          aria-label="Task"
          value={task ?? ''}
          onChange={(event) => go(linkTo({ task: event.currentTarget.value }))}
        >
          <option value="">All tasks</option>
          {tasks.data?.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <select
          aria-label="Status"
          value={status ?? ''}
          onChange={(event) => go(linkTo({ status: event.currentTarget.value }))}
        >
          <option value="">Any status</option>
          {STATUSES.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </Heading>
      <Loaded from={runs}>
        {({ items, next }) => (
          <>
            {items.length ? (
              <div class="card">
                <Table columns={['Status', 'Task', 'Desktop', 'Took', 'When']}>
                  {items.map((run) => (
                    <RunRow key={run.id} run={run} />
                  ))}
                </Table>
              </div>
            ) : task || status ? (
              <Empty icon="play" title="No run fits these filters">
                <a href="#/runs">Show all runs</a>
              </Empty>
            ) : (
              <Empty icon="play" title="No runs yet">
                <a href="#/recordings">Record</a> something once, or pick one of your <a href="#/tasks">tasks</a>, and
                run it. Runs from the command line and from CI show up here too.
              </Empty>
            )}
            <Pager linkTo={(cursor) => linkTo({ cursor })} cursor={cursor} next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}
