import WebSocket from 'ws';
import type { Client } from './connection.ts';

/** The daemon pings every 30 seconds. */
const SILENCE_MS = 75_000;

export interface Subscription {
  /** Whether the daemon accepted it. */
  opened: Promise<boolean>;
  /** Resolves when it is over, for whatever reason. */
  closed: Promise<void>;
  close(): void;
}

export function subscribe<Event>(client: Client, path: string, listener: (event: Event) => void): Subscription {
  const socket = new WebSocket(client.url.replace(/^http/, 'ws') + path, {
    headers: client.headers,
    handshakeTimeout: 10_000,
  });
  const silence = setTimeout(() => socket.terminate(), SILENCE_MS);
  socket.on('ping', () => silence.refresh()).on('error', () => {});
  socket.on('message', (data) => listener(JSON.parse(String(data))));
  const closed = new Promise<void>((resolve) => socket.once('close', () => resolve(clearTimeout(silence))));
  const opened = new Promise<boolean>((resolve) =>
    socket.once('open', () => resolve(true)).once('close', () => resolve(false)),
  );
  return { opened, closed, close: () => socket.terminate() };
}
