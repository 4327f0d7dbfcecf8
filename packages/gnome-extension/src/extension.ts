// Reprise's eyes and hands inside GNOME Shell, where Wayland keeps other programs out. It makes no decisions.
// It stays enabled on the lock screen only so that it can tell a lock from a blank screen, and refuse.
import type Gio from 'gi://Gio';
import Meta from 'gi://Meta';
import { Extension } from 'resource:///org/gnome/shell/extensions/extension.js';
import { admit, type Credentials } from './admission.ts';
import { Cleanup } from './cleanup.ts';
import { Client } from './client.ts';
import { Refusal, type Reply } from './protocol.ts';
import { Service } from './service.ts';
import { listen } from './socket.ts';

const errorOf = (error: unknown): Reply['error'] =>
  error instanceof Refusal ? { code: error.code, message: error.message } : { code: 'failed', message: String(error) };

export default class RepriseExtension extends Extension {
  readonly #cleanup = new Cleanup();
  readonly #connected = new Set<Client>();
  #service?: Service;

  enable(): void {
    // In an X11 session Reprise talks to the X server, and needs no help.
    if (Meta.is_wayland_compositor()) listen(this.#cleanup, (connection, own) => this.#accept(connection, own));
  }

  disable(): void {
    this.#cleanup.run();
    for (const client of [...this.#connected]) client.close();
  }

  #accept(connection: Gio.SocketConnection, own: Credentials): void {
    const client: Client = new Client(
      connection,
      (line) => this.#handle(client, own, line),
      () => this.#forget(client),
    );
    this.#connected.add(client);
  }

  #handle(client: Client, own: Credentials, line: string): void {
    const { id, method, request } = JSON.parse(line);
    try {
      if (!this.#service?.clients.has(client)) {
        if (method !== 'hello') throw new Refusal('refused', 'A connection must begin with the token');
        admit(own, { token: request?.token, version: request?.version, uid: client.uid });
      }
      this.#service ??= new Service();
    } catch (error) {
      client.closeWith({ id, error: errorOf(error) });
      return;
    }
    this.#service.answer(client, method, request).then(
      (result) => client.write({ id, result }),
      (error) => client.write({ id, error: errorOf(error) }),
    );
  }

  #forget(client: Client): void {
    this.#connected.delete(client);
    this.#service?.forget(client);
    if (this.#service?.clients.size) return;
    this.#service?.close();
    this.#service = undefined;
  }
}
