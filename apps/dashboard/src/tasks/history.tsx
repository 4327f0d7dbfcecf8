// A task's versions, and the changes that runs propose.
import type { Page, Proposal, Task, TaskVersion } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { get, post } from '../api/client.ts';
import { CanAct, ofKind, useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { withQuery } from '../shell/route.ts';
import { Action } from '../ui/action.tsx';
import { moment } from '../ui/format.ts';
import { Empty, Status } from '../ui/parts.tsx';

const TONES: Record<string, string> = { '+': 'good', '-': 'bad', '@': 'muted' };

const Diff = ({ diff, open }: { diff: string; open: boolean }): VNode => (
  <details open={open}>
    <summary>Changes</summary>
    <pre class="diff">
      {diff.split('\n').map((line, i) => (
        <span key={i} class={TONES[line.charAt(0)]}>
          {line}
        </span>
      ))}
    </pre>
  </details>
);

export function Versions({ task }: { task: Task }): VNode {
  const canAct = useContext(CanAct);
  const [cursor, setCursor] = useState<string | null>(null);
  const path = withQuery(`/tasks/${task.id}/versions`, { cursor, limit: '20' });
  return (
    <Loaded from={useLive(path, get<Page<TaskVersion>>, ofKind('task.updated'))}>
      {({ items, next }) => (
        <>
          <ol class="stack" aria-label="Versions">
            {items.map(({ version, reason, createdAt, diff }) => (
              <li key={version} class="card padded stack">
                <div class="heading">
                  <div>
                    <h2>Version {version}</h2>
                    <p class="muted">
                      {reason} · {moment(createdAt)}
                    </p>
                  </div>
                  <div class="actions">
                    {version === task.version ? (
                      <span class="tag busy">Current</span>
                    ) : (
                      canAct && (
                        <Action
                          label={`Roll back to ${version}`}
                          icon="again"
                          does={() => post(`/tasks/${task.id}/rollback`, { version })}
                        />
                      )
                    )}
                  </div>
                </div>
                {diff && <Diff diff={diff} open={version === task.version} />}
              </li>
            ))}
          </ol>
          {(next || cursor) && (
            <div class="actions">
              <button type="button" onClick={() => setCursor(next)}>
                {next ? 'Older' : 'Newest'}
              </button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

export function Proposals({ proposals }: { proposals: Proposal[] }): VNode {
  const canAct = useContext(CanAct);
  if (!proposals.length) {
    return (
      <Empty icon="edit" title="No proposals">
        When a run finds a repair, or a script that does the work faster, it waits here for approval.
      </Empty>
    );
  }
  return (
    <ol class="stack" aria-label="Proposals">
      {proposals.map(({ id, kind, status, reason, diff, runId, createdAt }) => (
        <li key={id} class="card padded stack">
          <div class="heading">
            <h2>{kind === 'heal' ? 'A repair' : 'A faster way'}</h2>
            <Status status={status} />
            {canAct && status === 'pending' && (
              <div class="actions">
                <Action label="Reject" does={() => post(`/proposals/${id}/reject`)} />
                <Action label="Approve" icon="check" kind="primary" does={() => post(`/proposals/${id}/approve`)} />
              </div>
            )}
          </div>
          <p>{reason}</p>
          <p class="muted">
            From <a href={`#/runs/${runId}`}>the run of {moment(createdAt)}</a>.{' '}
            {status === 'approved' && 'It is on trial until a run passes with it.'}
          </p>
          <Diff diff={diff} open={status === 'pending'} />
        </li>
      ))}
    </ol>
  );
}
