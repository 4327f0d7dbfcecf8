import type { Proposal } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct } from '../api/live.ts';
import { LinkIfFound } from '../shell/link.tsx';
import { ActionButton } from '../ui/action.tsx';
import { Diff } from '../ui/diff.tsx';
import { formatTime } from '../ui/format.ts';
import { Empty, Status } from '../ui/parts.tsx';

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
                <ActionButton label="Reject" onPress={() => api().proposals.reject(id)} />
                <ActionButton label="Approve" icon="check" kind="primary" onPress={() => api().proposals.approve(id)} />
              </div>
            )}
          </div>
          <p>{reason}</p>
          <p class="muted">
            From{' '}
            <LinkIfFound to="runs" id={runId} otherwise="since deleted">
              the run of {formatTime(createdAt)}
            </LinkIfFound>
            . {status === 'approved' && 'It is on trial until a run passes with it.'}
          </p>
          <Diff diff={diff} open={status === 'pending'} />
        </li>
      ))}
    </ol>
  );
}
