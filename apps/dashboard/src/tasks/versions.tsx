import type { Task } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct, typeStartsWith, useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { ActionButton } from '../ui/action.tsx';
import { Diff } from '../ui/diff.tsx';
import { formatTime } from '../ui/format.ts';

export function Versions({ task }: { task: Task }): VNode {
  const canAct = useContext(CanAct);
  const [cursor, setCursor] = useState<string | null>(null);
  const load = () => api().tasks.listVersions(task.id, { cursor, limit: 20 });
  return (
    <Loaded from={useLive([task.id, cursor], load, typeStartsWith('task.updated'))}>
      {({ items, next }) => (
        <>
          <ol class="stack" aria-label="Versions">
            {items.map(({ version, reason, createdAt, createdBy, diff }) => (
              <li key={version} class="card padded stack">
                <div class="heading">
                  <div>
                    <h2>Version {version}</h2>
                    <p class="muted">
                      {reason} · {formatTime(createdAt)}
                      {createdBy && ` · by ${createdBy}`}
                    </p>
                  </div>
                  <div class="actions">
                    {version === task.version ? (
                      <span class="tag busy">Current</span>
                    ) : (
                      canAct && (
                        <ActionButton
                          label={`Roll back to ${version}`}
                          icon="again"
                          onPress={() => api().tasks.rollBack(task.id, version)}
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
