// The client in a web page.
import { type Client, type ClientOptions, clientOver, type Transport } from './client.ts';
import { throwUnreachable } from './errors.ts';

function browserTransport(url: string, token: string | undefined): Transport {
  return {
    async send({ path, ...init }) {
      const response = await fetch(url + path, init).catch(throwUnreachable);
      const bytes = new Uint8Array(await response.arrayBuffer().catch(throwUnreachable));
      return { status: response.status, contentType: response.headers.get('content-type') ?? undefined, bytes };
    },

    async openSocket(path, { onOpen, onMessage, onClose }) {
      const address = new URL(url.replace(/^http/, 'ws') + path);
      // A page cannot set the headers of a WebSocket, so the token goes in the query.
      if (token) address.searchParams.set('token', token);
      const socket = new WebSocket(address);
      socket.onopen = onOpen;
      socket.onmessage = ({ data }) => onMessage(data);
      socket.onclose = ({ code }) => onClose(code);
      return () => socket.close();
    },
  };
}

export const createClient = (options: ClientOptions): Client =>
  clientOver(browserTransport(options.url.replace(/\/+$/, ''), options.token), options);
