import type { SentEvent } from '@reprise/gnome-extension/protocol';
import { Failure } from '../../../failure.ts';
import type { ShellConnection } from '../connection.ts';

const ARRIVAL_MS = 5000;
const UNPROVED_ARRIVAL_MS = 1000;

/** Sends the events, and fails unless all of them were seen passing through the Shell. */
export async function sendAll(shell: ShellConnection, events: SentEvent[]): Promise<void> {
  if (!(await shell.call('send', { events, timeoutMs: ARRIVAL_MS })))
    throw new Failure(
      'no_effect',
      'GNOME Shell did not pass on all of the input. Check the app before you run this again',
    );
}

/** For keys that may rightly never be seen, because the input method takes them: a dead key, or Ctrl+Shift+U. */
export async function sendWithoutProof(shell: ShellConnection, events: SentEvent[]): Promise<void> {
  await shell.call('send', { events, timeoutMs: UNPROVED_ARRIVAL_MS });
}
