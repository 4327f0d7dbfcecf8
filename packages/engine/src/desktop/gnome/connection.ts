// The connection to Reprise's extension in GNOME Shell.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createConnection, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Greeting, Method, Methods, Notice, Reply, ShellState } from '@reprise/gnome-extension/protocol';
import { folderName, PROTOCOL_VERSION } from '@reprise/gnome-extension/protocol';
import { Failure } from '../../failure.ts';
import type { Unsubscribe } from '../ports/display.ts';

const SILENT_SECONDS = 30;
const SET_UP = 'Run `reprise setup`, and then log in again';

const noExtension = () =>
  new Failure('desktop_unavailable', `Reprise's extension is not running in GNOME Shell. ${SET_UP}`);

function failureOf({ code, message }: NonNullable<Reply['error']>): Failure {
  if (code === 'locked') return new Failure('desktop_locked', message);
  return new Failure('desktop_unavailable', code === 'outdated' ? `${message}. ${SET_UP}` : message);
}

/** The extension's own reader relies on this, because it may get a line in several pieces. */
const asAscii = (json: string): string =>
  json.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

export class ShellConnection {
  readonly lost: Promise<void>;
  #failure?: Failure;
  #lastId = 0;
  #silentSeconds = 0;
  readonly #pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  readonly #listeners = new Set<(notice: Notice) => void>();

  constructor(private readonly socket: Socket) {
    socket.on('error', () => {});
    createInterface({ input: socket })
      .on('line', (line) => this.#receive(JSON.parse(line)))
      .on('error', () => {});
    // Ticks are counted instead of time, so that a suspension of this process does not count as silence.
    const watchdog = setInterval(() => this.#checkSilence(), 1000).unref();
    this.lost = new Promise((resolve) => {
      socket.once('close', () => {
        this.#failure ??= new Failure('desktop_unavailable', 'The connection to GNOME Shell was lost');
        for (const { reject } of this.#pending.values()) reject(this.#failure);
        this.#pending.clear();
        clearInterval(watchdog);
        resolve();
      });
    });
  }

  call<Name extends Method>(method: Name, ...[request]: Parameters<Methods[Name]>): Promise<ReturnType<Methods[Name]>> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#pending.set(id, { resolve, reject });
      this.socket.write(`${asAscii(JSON.stringify({ id, method, request }))}\n`);
    });
  }

  on<Kind extends Notice['notice']>(
    kind: Kind,
    listener: (notice: Extract<Notice, { notice: Kind }>) => void,
  ): Unsubscribe {
    const entry = (notice: Notice) => notice.notice === kind && listener(notice as Extract<Notice, { notice: Kind }>);
    this.#listeners.add(entry);
    return () => this.#listeners.delete(entry);
  }

  async close(): Promise<void> {
    this.#failure ??= new Failure('desktop_unavailable', 'The connection to GNOME Shell was closed');
    this.socket.destroy();
    await this.lost;
  }

  #receive(message: Reply | Notice): void {
    this.#silentSeconds = 0;
    if ('notice' in message) {
      for (const listener of [...this.#listeners]) listener(message);
      return;
    }
    const pending = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    if (message.error) pending?.reject(failureOf(message.error));
    else pending?.resolve(message.result);
  }

  #checkSilence(): void {
    this.#silentSeconds = this.#pending.size ? this.#silentSeconds + 1 : 0;
    if (this.#silentSeconds < SILENT_SECONDS) return;
    this.#failure ??= new Failure('desktop_unavailable', `GNOME Shell has not answered for ${SILENT_SECONDS} s`);
    this.socket.destroy();
  }
}

export interface OpenShell {
  shell: ShellConnection;
  greeting: Greeting;
  /** The latest as of the greeting. */
  state: ShellState;
}

/** Connects to the Shell whose `XDG_RUNTIME_DIR` and `WAYLAND_DISPLAY` are in `env`. */
export async function connectToShell(env: NodeJS.ProcessEnv): Promise<OpenShell> {
  if (!env.XDG_RUNTIME_DIR || !env.WAYLAND_DISPLAY) throw noExtension();
  const folder = join(env.XDG_RUNTIME_DIR, folderName(env.WAYLAND_DISPLAY));
  const socket = createConnection(join(folder, 'socket'));
  const [token] = await Promise.all([readFile(join(folder, 'token'), 'utf8'), once(socket, 'connect')]).catch(() => {
    socket.destroy();
    throw noExtension();
  });
  const shell = new ShellConnection(socket);
  let state: ShellState | undefined;
  const stop = shell.on('state', (notice) => (state = notice.state));
  try {
    const greeting = await shell.call('hello', { token, version: PROTOCOL_VERSION });
    return { shell, greeting, state: state as ShellState };
  } catch (error) {
    await shell.close();
    throw error;
  } finally {
    stop();
  }
}

/** For `.catch` in clean-up. The extension undoes everything itself when the screen locks or the connection ends. */
export function ignoreUnavailable(error: unknown): void {
  if (!(error instanceof Failure)) throw error;
}

/** Turns the Shell's times into those of `performance.now()`. Both count the system's monotonic clock. */
export const CLOCK_OFFSET = performance.now() - Number(process.hrtime.bigint()) / 1e6;
