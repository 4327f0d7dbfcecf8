// A bare connection to the extension's socket, which keeps all that it is sent.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PROTOCOL_VERSION } from '@reprise/gnome-extension/protocol';
import { onTestFinished } from 'vitest';
import { until } from '../../support/wait.ts';
import type { GnomeDesktop } from './desktop.ts';

export const folderOf = ({ env }: GnomeDesktop) => join(env.XDG_RUNTIME_DIR, `reprise-shell-${env.WAYLAND_DISPLAY}`);

export async function connectCaller(gnome: GnomeDesktop) {
  const socket = createConnection(join(folderOf(gnome), 'socket')).on('error', () => {});
  const messages = [];
  createInterface({ input: socket })
    .on('line', (line) => messages.push(JSON.parse(line)))
    .on('error', () => {});
  const closed = new Promise((resolve) => socket.once('close', resolve));
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  let lastId = 0;

  function call(method: string, request?: object) {
    const id = ++lastId;
    socket.write(`${JSON.stringify({ id, method, request })}\n`);
    return until(`the answer to ${method}`, () => messages.find((it) => it.id === id));
  }

  return {
    socket,
    messages,
    closed,
    call,
    hello: (changes = {}) =>
      call('hello', {
        token: readFileSync(join(folderOf(gnome), 'token'), 'utf8'),
        version: PROTOCOL_VERSION,
        ...changes,
      }),

    /** The notices about input that have come since it was last asked. A key's release may come late, and is left out. */
    async heard() {
      await call('sync');
      return messages
        .splice(0)
        .filter(({ notice, event }) => notice === 'intervened' || (notice === 'input' && event.down !== false));
    },
  };
}

export async function admittedCaller(gnome: GnomeDesktop) {
  const caller = await connectCaller(gnome);
  await caller.hello();
  return caller;
}
