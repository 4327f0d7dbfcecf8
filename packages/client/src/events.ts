import type { Notice, RunEvent } from '@reprise/schema';
import { UnreachableError } from './errors.ts';
import { type Http, withQuery } from './http.ts';
import { runPath } from './routes/paths.ts';

/** The code with which the daemon closes a WebSocket after the last event. */
const NORMAL_CLOSURE = 1000;

/** An event of any run, recording or task. Its `cursor` is the `after` from which to resume. */
export type DaemonEvent = (RunEvent | Notice) & { cursor: number };

export interface SocketListeners {
  onOpen(): void;
  onMessage(text: string): void;
  /** It is also called for a socket that never opened. */
  onClose(code: number): void;
}

/** Starts to connect, and resolves with a function that closes the socket. */
export type OpenSocket = (path: string, listeners: SocketListeners) => Promise<() => void>;

interface StreamOptions {
  /** Leave out the events up to this one: its `seq` for one run, or its `cursor` for all. */
  after?: number;
  /** Aborting closes the connection, and ends the iteration without an error. */
  signal?: AbortSignal;
}

/** Resolves with the socket's messages once it is open, or with `undefined` if it does not open. */
async function openStream<Event>(
  openSocket: OpenSocket,
  path: string,
  signal: AbortSignal | undefined,
): Promise<AsyncIterable<Event> | undefined> {
  const unread: string[] = [];
  let opened = false;
  let closeCode: number | undefined;
  let wake = () => {};
  const nextChange = () => new Promise<void>((resolve) => (wake = resolve));
  const closeSocket = await openSocket(path, {
    onOpen() {
      opened = true;
      wake();
    },
    onMessage(text) {
      unread.push(text);
      wake();
    },
    onClose(code) {
      closeCode = code;
      signal?.removeEventListener('abort', close);
      wake();
    },
  });
  function close(): void {
    closeSocket();
    wake();
  }

  async function* read(): AsyncGenerator<Event> {
    try {
      while (!signal?.aborted) {
        const text = unread.shift();
        if (text !== undefined) yield JSON.parse(text);
        else if (closeCode === undefined) await nextChange();
        else if (closeCode === NORMAL_CLOSURE) return;
        else throw new UnreachableError('The connection to the daemon was lost');
      }
    } finally {
      closeSocket();
    }
  }

  signal?.addEventListener('abort', close);
  if (signal?.aborted) close();
  while (!opened && closeCode === undefined && !signal?.aborted) await nextChange();
  return opened || signal?.aborted ? read() : undefined;
}

/** An iteration throws an `UnreachableError` if its connection breaks. Ask again with `after`, and none is missed. */
export function eventCalls(http: Http, openSocket: OpenSocket) {
  /** A browser is not told why a WebSocket was refused, so a plain request for `probePath` finds the reason. */
  async function open<Event>(path: string, probePath: string, { after, signal }: StreamOptions) {
    const events = await openStream<Event>(openSocket, withQuery(path, { after }), signal);
    if (events) return events;
    await http.request('GET', probePath);
    throw new UnreachableError('The daemon answers requests, but did not accept a WebSocket');
  }

  return {
    /** A run's events from its first. The iteration ends after `run.finished`. */
    async *ofRun(id: string, options: StreamOptions = {}): AsyncGenerator<RunEvent> {
      yield* await open<RunEvent>(`${runPath(id)}/events`, runPath(id), options);
    },

    /** Resolves once it is connected, so the events of whatever the caller does next are among those it gives. */
    subscribe: (options: StreamOptions = {}): Promise<AsyncIterable<DaemonEvent>> => open('/events', '/about', options),
  };
}
