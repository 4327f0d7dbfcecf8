import type { Notice, RunEvent } from '@reprise/schema';
import { get, urlOf } from './client.ts';

const RETRY_MS = 1000;

export type DaemonEvent = RunEvent | Notice;
/** `undefined` says that the connection is new, so anything may have changed. */
type Listener = (event: DaemonEvent | undefined) => void;

const listeners = new Set<Listener>();

export function listen(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Follows the daemon's events until the returned function is called. After a break it resumes where it was. */
export function follow(token: string, onConnection: (up: boolean) => void): () => void {
  const url = urlOf('/events');
  url.protocol = url.protocol.replace('http', 'ws');
  url.searchParams.set('token', token);
  let socket: WebSocket;
  let retry: number | undefined;

  function connect(): void {
    socket = new WebSocket(url);
    socket.onopen = () => {
      onConnection(true);
      for (const listener of listeners) listener(undefined);
    };
    socket.onmessage = ({ data }) => {
      const event: DaemonEvent & { cursor: number } = JSON.parse(data);
      url.searchParams.set('after', String(event.cursor));
      for (const listener of listeners) listener(event);
    };
    socket.onclose = () => {
      onConnection(false);
      // A socket does not say why it was refused. A request does, and signs out if the token has changed.
      get('/about').catch(() => {});
      retry = window.setTimeout(connect, RETRY_MS);
    };
  }

  connect();
  return () => {
    clearTimeout(retry);
    socket.onclose = null;
    socket.close();
  };
}
