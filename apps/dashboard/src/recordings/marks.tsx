// The marks that can be made while a recording goes on.
import type { MarkKind, Recording } from '@reprise/schema';
import { MARK_KEYS } from '@reprise/schema/mark-keys';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { addListener } from '../api/events.ts';
import { ActionButton } from '../ui/action.tsx';
import { Keys } from '../ui/parts.tsx';

/** A press on a button leaves the pointer on that button, so the person gets time to move it. */
const DELAY_MS = 3000;

export function Marks({ recording: { id, paused }, pointing }: { recording: Recording; pointing: boolean }): VNode {
  const [said, say] = useState('');
  const [outputName, setOutputName] = useState('');
  useEffect(
    () =>
      addListener((event) => event?.type === 'recording.marked' && event.recordingId === id && say(event.description)),
    [id],
  );

  async function markUnderPointer(kind: MarkKind): Promise<void> {
    say(`Move the pointer there within ${DELAY_MS / 1000} seconds`);
    const as = (kind === 'read' && outputName.trim()) || undefined;
    try {
      say((await api().recordings.mark(id, { kind, as, delayMs: DELAY_MS })).description);
      if (as) setOutputName('');
    } catch (error) {
      say('');
      throw error;
    }
  }

  return (
    <section class="card padded stack" aria-label="Marks">
      <ul class="marks">
        {pointing ? (
          <li>
            <ActionButton label="Point" icon="pointer" onPress={() => markUnderPointer('point')} />
            <Keys of={MARK_KEYS.point} />
          </li>
        ) : (
          <>
            <li>
              <ActionButton label="Expect this" icon="check" onPress={() => markUnderPointer('expect')} />
              <Keys of={MARK_KEYS.expect} />
            </li>
            <li>
              <ActionButton label="Read this" icon="list" onPress={() => markUnderPointer('read')} />
              <input
                type="text"
                size={12}
                aria-label="The name of what is read"
                placeholder="as (optional)"
                value={outputName}
                onInput={(event) => setOutputName(event.currentTarget.value)}
              />
              <Keys of={MARK_KEYS.read} />
            </li>
          </>
        )}
        <li>
          <ActionButton
            label={paused ? 'Resume' : 'Pause'}
            icon={paused ? 'record' : 'pause'}
            onPress={() => api().recordings.mark(id, { kind: paused ? 'resume' : 'pause' })}
          />
          <Keys of={MARK_KEYS.pause} />
        </li>
      </ul>
      <p class={said ? 'callout busy' : 'muted'} aria-live="polite">
        {said ||
          'The keys mark what is under the pointer. After a button, you have a moment to move the pointer there.'}
      </p>
    </section>
  );
}
