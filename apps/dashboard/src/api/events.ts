import type { DaemonEvent } from '@reprise/client';
import { api } from './client.ts';

const RETRY_MS = 1000;

/** `undefined` says that the connection is new, so anything may have changed. */
type Listener = (event: DaemonEvent | undefined) => void;

const listeners = new Set<Listener>();

/** Returns a function that removes the listener. */
export function addListener(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Hands the daemon's events to the listeners until `signal` aborts. After a break it resumes where it was. */
export async function followEvents(
  token: string,
  onConnection: (up: boolean) => void,
  signal: AbortSignal,
): Promise<void> {
  let after: number | undefined;
  while (!signal.aborted) {
    try {
      const events = await api(token).events.subscribe({ after, signal });
      onConnection(true);
      for (const listener of listeners) listener(undefined);
      for await (const event of events) {
        after = event.cursor;
        for (const listener of listeners) listener(event);
      }
    } catch {
      onConnection(false);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
