import type { WebSocket } from 'ws';
import type { StoredEvent } from './log.ts';

const BATCH_SIZE = 100;
const PING_MS = 30_000;

export interface EventFeed {
  after: number;
  read(after: number, limit: number): StoredEvent[];
  watch(listener: () => void): () => void;
  /** Whether the last event has been added. */
  isComplete(): boolean;
}

/**
 * Sends events as fast as the subscriber takes them. One that stops reading holds up nobody, costs one batch of
 * memory, and is dropped when it misses a ping.
 */
export function streamEvents(socket: WebSocket, feed: EventFeed): void {
  let position = feed.after;
  let sending = false;
  let answered = true;

  function sendNextBatch(): void {
    if (sending || socket.readyState !== socket.OPEN) return;
    const entries = feed.read(position, BATCH_SIZE);
    const last = entries.pop();
    if (!last) {
      if (feed.isComplete()) socket.close(1000);
      return;
    }
    sending = true;
    position = last.position;
    for (const { json } of entries) socket.send(json);
    socket.send(last.json, () => {
      sending = false;
      setImmediate(sendNextBatch);
    });
  }

  const unwatch = feed.watch(sendNextBatch);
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
  sendNextBatch();
}
