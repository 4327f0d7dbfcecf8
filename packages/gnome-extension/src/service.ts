// Answers the requests of admitted connections. It exists only while there is one, so that an idle extension watches nothing.
import Clutter from 'gi://Clutter';
import GLib from 'gi://GLib';
import Meta from 'gi://Meta';
import { PACKAGE_VERSION } from 'resource:///org/gnome/shell/misc/config.js';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import { Cleanup } from './cleanup.ts';
import type { Client } from './client.ts';
import { grabHotkey } from './hotkeys.ts';
import { InputLease } from './input-lease.ts';
import { InputReporter } from './input-reporter.ts';
import { isCovered, wakeUnlessLocked } from './lock.ts';
import { type Method, type Methods, type Notice, Refusal, SESSION_VARIABLES } from './protocol.ts';
import { onPaint, screenshot } from './screen.ts';
import { StateReporter } from './state-reporter.ts';
import { now } from './time.ts';
import { keyboardState } from './typing-layout.ts';
import { activate, close, maximize, minimize, move, raise, windowAt } from './windows.ts';

type Handlers = {
  [Name in Method]: (
    client: Client,
    ...request: Parameters<Methods[Name]>
  ) => ReturnType<Methods[Name]> | Promise<ReturnType<Methods[Name]>>;
};

/** None of these shows or does anything there. They let Reprise connect, learn of the lock, and end what it began. */
const ALLOWED_ON_LOCK_SCREEN: Method[] = [
  'hello',
  'sync',
  'wakeUnlessLocked',
  'isRecording',
  'releaseInput',
  'restoreLayout',
  'releaseHotkeys',
  'reportPaints',
];

export class Service {
  readonly clients = new Set<Client>();
  readonly #cleanup = new Cleanup();
  readonly #state = new StateReporter((state) => this.#broadcast({ notice: 'state', state }));
  readonly #lease = new InputLease();
  readonly #input = new InputReporter(this.#lease, (event) => this.#state.flushBefore(event));
  readonly #paintWatches = new Map<Client, () => void>();
  readonly #hotkeys = new Map<Client, Cleanup>();

  constructor() {
    // The person must find their own layout at the password prompt, and no key held down.
    this.#cleanup.connect(Main.sessionMode, 'updated', () => isCovered() && this.#lease.undoChanges());
    const selection = global.display.get_selection();
    this.#cleanup.connect(selection, 'owner-changed', (_: unknown, type: Meta.SelectionType, owner: unknown) => {
      // The Shell itself takes over the clipboard when the app that had it ends, and that is no copy.
      const copied =
        type === Meta.SelectionType.SELECTION_CLIPBOARD && owner && !(owner instanceof Meta.SelectionSourceMemory);
      if (copied && !isCovered()) this.#broadcast({ notice: 'copied', time: now() });
    });
  }

  async answer(client: Client, method: string, request: { on?: unknown } | undefined): Promise<unknown> {
    if (!Object.hasOwn(this.#handlers, method)) throw new Refusal('refused', 'There is no such method');
    const turnsOff = (method === 'record' || method === 'watchPerson') && request?.on === false;
    if (isCovered() && !ALLOWED_ON_LOCK_SCREEN.includes(method as Method) && !turnsOff)
      throw new Refusal('locked', 'The screen is locked');
    return this.#handlers[method as Method](client, request as never);
  }

  forget(client: Client): void {
    this.clients.delete(client);
    this.#reportPaints(client, false);
    this.#releaseHotkeys(client);
    this.#input.record(client, false);
    this.#input.watchPerson(client, false);
    void this.#lease.release(client);
  }

  close(): void {
    this.#cleanup.run();
    this.#state.close();
    this.#input.close();
    void this.#lease.devices.close();
  }

  #broadcast(notice: Notice): void {
    for (const client of this.clients) client.write(notice);
  }

  #reportPaints(client: Client, on: boolean): void {
    this.#paintWatches.get(client)?.();
    this.#paintWatches.delete(client);
    if (!on) return;
    const stop = onPaint((box) => isCovered() || client.write({ notice: 'painted', box }));
    this.#paintWatches.set(client, stop);
  }

  #releaseHotkeys(client: Client): void {
    this.#hotkeys.get(client)?.run();
    this.#hotkeys.delete(client);
  }

  readonly #handlers: Handlers = {
    hello: (client) => {
      this.clients.add(client);
      this.#state.flush({ evenIfUnchanged: true });
      return {
        shellVersion: PACKAGE_VERSION,
        doubleClickMs: Clutter.Settings.get_default().double_click_time,
        variables: Object.fromEntries(
          SESSION_VARIABLES.map((name) => [name, GLib.getenv(name)]).filter(([, it]) => it),
        ),
      };
    },
    sync: () => this.#state.flush(),
    wakeUnlessLocked,

    activate: (_, { id }) => activate(id),
    raise: (_, { id }) => raise(id),
    minimize: (_, { id }) => minimize(id),
    maximize: (_, { id }) => maximize(id),
    close: (_, { id }) => close(id),
    move: (_, { id, to }) => move(id, to),
    windowAt: (_, point) => {
      this.#state.flush();
      return windowAt(point);
    },

    screenshot: (_, box) => screenshot(box),
    reportPaints: (client, { on }) => this.#reportPaints(client, on),

    pointer: () => {
      const [x, y] = global.get_pointer();
      return { x, y };
    },
    keyboard: keyboardState,
    takeInput: async (client) => {
      await this.#lease.devices.requireWorkingCapture();
      return this.#lease.take(client);
    },
    releaseInput: (client) => this.#lease.release(client),
    send: (client, { events, timeoutMs }) => this.#lease.heldBy(client).devices.send(events, timeoutMs),
    useLayout: (client, { keys, engine }) => this.#lease.heldBy(client).layout.use(keys, engine),
    restoreLayout: (client) => this.#lease.heldBy(client).layout.restore(),

    record: async (client, { on }) => {
      if (on) await this.#lease.devices.requireWorkingCapture();
      this.#input.record(client, on);
    },
    isRecording: () => this.#input.isRecording,
    sayOnSign: (_, { detail }) => this.#input.sayOnSign(detail),
    grabHotkeys: (client, { accelerators }) => {
      const grabs = this.#hotkeys.get(client) ?? new Cleanup();
      this.#hotkeys.set(client, grabs);
      return accelerators.map((accelerator) => grabHotkey(grabs, accelerator));
    },
    releaseHotkeys: (client) => this.#releaseHotkeys(client),
    watchPerson: async (client, { on }) => {
      if (on) await this.#lease.devices.requireWorkingCapture();
      this.#input.watchPerson(client, on);
    },
  };
}
