import type { Run, RunStatus } from '@reprise/schema';
import type { VNode } from 'preact';
import { api } from '../api/client.ts';
import { typeStartsWith, useLive } from '../api/live.ts';
import { Loaded, Pager } from '../shell/loaded.tsx';
import { navigate, useTitle, withQuery } from '../shell/route.ts';
import { formatDuration, formatTime } from '../ui/format.ts';
import { Empty, Heading, Status, Table } from '../ui/parts.tsx';
import { CancelQueued } from './cancel-queued.tsx';
import { errorMessageOf, scopeOf } from './labels.ts';
import { placeOf, stepOfInterest } from './outline.ts';

const STATUSES: RunStatus[] = ['queued', 'running', 'passed', 'failed', 'cancelled', 'interrupted'];

function Failure({ run: { error, steps } }: { run: Run }): VNode | null {
  if (!error) return null;
  const step = stepOfInterest(steps);
  return (
    <small class="line">
      {step && `At ${placeOf(step)}: `}
      {errorMessageOf(error, step)}
    </small>
  );
}

const RunRow = ({ run }: { run: Run }): VNode => (
  <tr>
    <td class="narrow">
      <Status status={run.status} />
    </td>
    <td>
      <a class="row-link" href={`#/runs/${run.id}`}>
        {run.taskName}
      </a>{' '}
      {scopeOf(run) && <span class="tag warn">{scopeOf(run)}</span>}
      <small class="line">
        {Object.entries(run.params)
          .map((entry) => entry.join(' = '))
          .join(', ')}
      </small>
      <Failure run={run} />
    </td>
    <td class="muted">{run.desktop ?? run.pool}</td>
    <td class="muted">{run.startedBy}</td>
    <td class="narrow muted">{formatDuration(run.durationMs)}</td>
    <td class="when">{formatTime(run.createdAt)}</td>
  </tr>
);

export function RunsPage({ query }: { query: URLSearchParams }): VNode {
  const [task = null, status = null, cursor = null] = ['task', 'status', 'cursor'].map(
    (name) => query.get(name) || null,
  );
  const runs = useLive(
    [task, status, cursor],
    () => api().runs.list({ task, status: status as RunStatus | null, cursor, limit: 50 }),
    typeStartsWith('run.'),
  );
  const tasks = useLive([], () => api().tasks.listAll(), typeStartsWith('task.'));
  const linkTo = (changes: Record<string, string | undefined>) => withQuery('/runs', { task, status, ...changes });
  useTitle('Runs');
  return (
    <>
      <Heading title="Runs">
        {task && <CancelQueued task={task} />}
        <select
          aria-label="Task"
          value={task ?? ''}
          onChange={(event) => navigate(linkTo({ task: event.currentTarget.value }))}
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
          onChange={(event) => navigate(linkTo({ status: event.currentTarget.value }))}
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
                <Table columns={['Status', 'Task', 'Desktop', 'Started by', 'Took', 'When']}>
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
