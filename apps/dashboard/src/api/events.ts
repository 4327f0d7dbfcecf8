import type { DaemonEvent } from '@reprise/client';
import { api } from './client.ts';

const RETRY_MS = 1000;
const PROBE_EVERY_MS = 5000;
const PROBE_TIMEOUT_MS = 5000;

/** `undefined` says that the connection is new, so anything may have changed. */
type Listener = (event: DaemonEvent | undefined) => void;

const listeners = new Set<Listener>();

const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Returns a function that removes the listener. */
export function addListener(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A daemon that hangs leaves its sockets open, so only a request that gets no answer shows it. */
async function abortOnSilence(token: string, connection: AbortController): Promise<void> {
  for (await sleep(PROBE_EVERY_MS); !connection.signal.aborted; await sleep(PROBE_EVERY_MS)) {
    const answered = api(token)
      .daemon.about()
      .then(Boolean, () => false);
    if (!(await Promise.race([answered, sleep(PROBE_TIMEOUT_MS)]))) connection.abort();
  }
}

/** Hands the daemon's events to the listeners until `signal` aborts. After a break it resumes where it was. */
export async function followEvents(
  token: string,
  onConnection: (up: boolean) => void,
  signal: AbortSignal,
): Promise<void> {
  let after: number | undefined;
  while (!signal.aborted) {
    const connection = new AbortController();
    const ended = AbortSignal.any([signal, connection.signal]);
    void abortOnSilence(token, connection);
    try {
      const events = await api(token).events.subscribe({ after, signal: ended });
      ended.throwIfAborted();
      onConnection(true);
      for (const listener of listeners) listener(undefined);
      for await (const event of events) {
        after = event.cursor;
        for (const listener of listeners) listener(event);
      }
      ended.throwIfAborted();
    } catch {
      onConnection(false);
    }
    connection.abort();
    await sleep(RETRY_MS);
  }
}
