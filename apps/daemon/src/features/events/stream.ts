import type { WebSocket } from 'ws';
import type { Entry } from './log.ts';

const BATCH = 100;
const PING_MS = 30_000;

export interface Source {
  after: number;
  read(after: number, limit: number): Entry[];
  watch(listener: () => void): () => void;
  /** No entry will be added. */
  complete(): boolean;
}

/**
 * Sends entries as fast as the subscriber takes them. One that stops reading holds up nobody, costs one batch of
 * memory, and is dropped when it misses a ping.
 */
export function stream(socket: WebSocket, source: Source): void {
  let position = source.after;
  let sending = false;
  let answered = true;

  function pump(): void {
    if (sending || socket.readyState !== socket.OPEN) return;
    const entries = source.read(position, BATCH);
    const last = entries.pop();
    if (!last) {
      if (source.complete()) socket.close(1000);
      return;
    }
    sending = true;
    position = last.position;
    for (const { json } of entries) socket.send(json);
    socket.send(last.json, () => {
      sending = false;
      setImmediate(pump);
    });
  }

  const unwatch = source.watch(pump);
  const pinger = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, PING_MS);
  socket.on('pong', () => {
    answered = true;
  });
  socket.on('close', () => {
    unwatch();
    clearInterval(pinger);
  });
  pump();
}
