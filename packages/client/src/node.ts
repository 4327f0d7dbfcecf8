// The client in Node. It uses `node:http`, because loading `fetch` would double the start-up time of a command.
import type { IncomingMessage } from 'node:http';
import { type Client, type ClientOptions, clientOver, type Transport } from './client.ts';
import { throwUnreachable } from './errors.ts';

const HANDSHAKE_TIMEOUT_MS = 10_000;
/** The daemon pings every 30 seconds, so a socket without a ping for this long is dead. */
const PING_TIMEOUT_MS = 75_000;

function nodeTransport(url: string, token: string | undefined): Transport {
  return {
    async send({ method, path, headers, body }) {
      const { request } = await (url.startsWith('https') ? import('node:https') : import('node:http'));
      // The path is given apart from the URL, because a URL would resolve the name of a task called "..".
      const fullPath = new URL(url).pathname.replace(/\/$/, '') + path;
      const sending = request(url, { method, path: fullPath, headers, agent: false });
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        sending.on('response', resolve).on('error', reject).end(body);
      }).catch(throwUnreachable);
      const bytes = Buffer.concat(await response.toArray().catch(throwUnreachable));
      return { status: response.statusCode ?? 0, contentType: response.headers['content-type'], bytes };
    },

    async openSocket(path, { onOpen, onMessage, onClose }) {
      const { default: WebSocket } = await import('ws');
      const socket = new WebSocket(url.replace(/^http/, 'ws') + path, {
        headers: token ? { authorization: `Bearer ${token}` } : {},
        handshakeTimeout: HANDSHAKE_TIMEOUT_MS,
      });
      const pingTimeout = setTimeout(() => socket.terminate(), PING_TIMEOUT_MS);
      socket.on('ping', () => pingTimeout.refresh());
      // Every error is followed by `close`, which reports it.
      socket.on('error', () => {});
      socket.on('open', onOpen).on('message', (data) => onMessage(String(data)));
      socket.on('close', (code) => {
        clearTimeout(pingTimeout);
        onClose(code);
      });
      return () => socket.terminate();
    },
  };
}

export const createClient = (options: ClientOptions): Client =>
  clientOver(nodeTransport(options.url.replace(/\/+$/, ''), options.token), options);
