// One connection of the `x11` package, wrapped in promises. The package's callbacks never fire once the connection has
// dropped, so the promises reject then.
import x11, { type Callback, type XClient, type XDisplay, type XExtension, type XProperty, type XScreen } from 'x11';
import { Failure, messageOf } from '../../../failure.ts';
import type { Unsubscribe } from '../../ports/display.ts';
import { readCookie } from './authority.ts';

const CONNECT_MS = 10_000;
const SILENT_SECONDS = 30;
export const REVERT_TO_PARENT = 2;
export const INPUT_ONLY = 2;
export const PROPERTY_NOTIFY = 28;
const SIZES = { b: 1, w: 2, l: 4 } as const;

/** Packs numbers as bytes (b), 16-bit words (w) and 32-bit longs (l). Values left out are zero. */
export function pack(layout: string, ...values: number[]): Buffer {
  const sizes = [...layout].map((kind) => SIZES[kind as keyof typeof SIZES]);
  const packed = Buffer.alloc(sizes.reduce<number>((sum, size) => sum + size, 0));
  let at = 0;
  sizes.forEach((size, i) => {
    at = packed.writeUIntLE(((values[i] ?? 0) >>> 0) % 2 ** (8 * size), at, size);
  });
  return packed;
}

export const uint32sOf = (data: Buffer): number[] =>
  Array.from({ length: data.length >> 2 }, (_, i) => data.readUInt32LE(4 * i));

/**
 * For `.catch`. An X error usually means that the window closed during the request, and gives `undefined`. A lost
 * connection still rejects.
 */
export function ignoreXError(error: unknown): undefined {
  if (error instanceof Failure) throw error;
  return undefined;
}

export class Connection {
  readonly x: XClient;
  readonly root: number;
  readonly lost: Promise<void>;
  private failure?: Failure;
  private readonly pending = new Set<(error: Error) => void>();
  private silence?: NodeJS.Timeout;
  private readonly extensions = new Map<string, Promise<XExtension>>();
  private readonly atoms = new Map<string, Promise<number>>();

  constructor(
    readonly name: string,
    readonly setup: XDisplay,
    readonly screen: XScreen,
  ) {
    this.x = setup.client;
    this.root = screen.root;
    // The package shares one atom cache between all connections, which would give a second server the first one's
    // atoms.
    this.x.atoms = {};
    this.x.atom_names = {};
    this.x.setMaxListeners(0);
    this.lost = new Promise((resolve) => {
      this.x.stream.once('close', () => {
        this.failure ??= new Failure('desktop_unavailable', `The connection to display ${name} was lost`);
        for (const reject of this.pending) reject(this.failure);
        this.pending.clear();
        clearInterval(this.silence);
        resolve();
      });
    });
  }

  get open(): boolean {
    return !this.failure;
  }

  /**
   * Makes a promise of one of the package's callback calls. `lasting` is for a call that does not answer until it is
   * stopped, so that its silence is not taken for a frozen server.
   */
  ask<T>(start: (done: Callback<T>) => void, { lasting = false } = {}): Promise<T> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      if (this.pending.add(reject).size === 1 && !lasting) this.restartSilenceTimer();
      start((error, value) => {
        this.pending.delete(reject);
        this.restartSilenceTimer();
        if (error) reject(error);
        else resolve(value);
        return true;
      });
    });
  }

  /** Sends a request that has no reply. An X error from it is dropped: windows vanish at any time. */
  send(major: number, minor: number, ...body: Buffer[]): void {
    if (!this.failure) this.put(major, minor, body);
  }

  /** The reply from its eighth byte on, and its second byte. */
  request(major: number, minor: number, ...body: Buffer[]): Promise<{ data: Buffer; detail: number }> {
    return this.ask((done) =>
      this.put(major, minor, body, [(data: Buffer, detail: number) => ({ data, detail }), done]),
    );
  }

  /** Sends a request that has no reply, and rejects with its X error. */
  async checked(major: number, minor: number, ...body: Buffer[]): Promise<void> {
    await Promise.all([this.ask((done) => this.put(major, minor, body, [null, done])), this.sync()]);
  }

  /** Resolves when the server has processed all earlier requests, and their events were delivered. */
  sync(): Promise<void> {
    return this.ask((done) => this.x.sync(done));
  }

  atom(name: string): Promise<number> {
    const atom = this.atoms.get(name) ?? this.ask<number>((done) => this.x.InternAtom(false, name, done));
    this.atoms.set(name, atom);
    return atom;
  }

  async atomsOf<Name extends string>(names: readonly Name[]): Promise<Record<Name, number>> {
    return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await this.atom(name)])));
  }

  async property(window: number, name: string): Promise<XProperty | undefined> {
    const atom = await this.atom(name);
    const found = await this.ask<XProperty>((done) => this.x.GetProperty(0, window, atom, 0, 0, 1 << 20, done)).catch(
      ignoreXError,
    );
    return found?.type ? found : undefined;
  }

  async numbers(window: number, name: string): Promise<number[]> {
    return uint32sOf((await this.property(window, name))?.data ?? Buffer.alloc(0));
  }

  async text(window: number, name: string): Promise<string | undefined> {
    return (await this.property(window, name))?.data.toString();
  }

  /** `undefined` deletes the property. */
  async setText(window: number, name: string, value: string | undefined): Promise<void> {
    const [atom, type] = await Promise.all([this.atom(name), this.atom('STRING')]);
    if (this.failure) throw this.failure;
    if (value === undefined) this.x.DeleteProperty(window, atom);
    else this.x.ChangeProperty(0, window, atom, type, 8, Buffer.from(value));
  }

  /**
   * An invisible window. The server destroys it when this connection ends, so others can tell from it that we still
   * run.
   */
  createHiddenWindow(): number {
    const id = this.x.AllocID();
    this.x.CreateWindow(id, this.root, -1, -1, 1, 1, 0, 0, INPUT_ONLY, 0, { overrideRedirect: 1 });
    return id;
  }

  async extension(name: string): Promise<XExtension | undefined> {
    const asked = this.extensions.get(name) ?? this.ask<XExtension>((done) => this.x.QueryExtension(name, done));
    this.extensions.set(name, asked);
    const found = await asked;
    return found.present ? found : undefined;
  }

  /** The package's own wrapper of an extension, if the server has it. */
  load<T>(module: string): Promise<T | undefined> {
    return this.ask<T>((done) => this.x.require(module, done)).catch(ignoreXError);
  }

  /** Every event as its raw bytes, with its type. */
  onEvent(listener: (type: number, event: Buffer) => void): Unsubscribe {
    const relay = ({ rawData }: { rawData: Buffer }) => listener(rawData.readUInt8(0) & 0x7f, rawData);
    this.x.on('event', relay);
    return () => this.x.off('event', relay);
  }

  async close(): Promise<void> {
    if (!this.failure) {
      this.failure = new Failure('desktop_unavailable', `The connection to display ${this.name} was closed`);
      this.x.terminate();
      setTimeout(() => this.x.stream.destroy(), 1000).unref();
    }
    await this.lost;
  }

  /**
   * Closes the connection if the server stops answering, as it does when an app freezes while it has grabbed the
   * server. Timer ticks are counted instead of time, so that a suspension of this process does not count as silence.
   */
  private restartSilenceTimer(): void {
    clearInterval(this.silence);
    if (!this.pending.size) return;
    let seconds = 0;
    this.silence = setInterval(() => {
      if (++seconds < SILENT_SECONDS) return;
      const message = `Display ${this.name} has not answered for ${seconds} s. A frozen app may be holding it`;
      this.failure ??= new Failure('desktop_unavailable', message);
      this.x.stream.destroy();
    }, 1000).unref();
  }

  private put(major: number, minor: number, body: Buffer[], handler?: unknown[]): void {
    const length = body.reduce((sum, part) => sum + part.length, 4);
    const words = Math.ceil(length / 4);
    this.x.seq_num++;
    if (handler) this.x.replies[this.x.seq_num] = handler;
    this.x.pack_stream.put(Buffer.concat([pack('bbw', major, minor, words), ...body], 4 * words));
    this.x.pack_stream.submit(Boolean(handler?.[0]));
  }
}

export async function connect(env: NodeJS.ProcessEnv): Promise<Connection> {
  const name = env.DISPLAY;
  if (!name) throw new Failure('desktop_unavailable', 'There is no display: DISPLAY is not set');
  try {
    const { host, displayNum, screenNum } = x11.parseDisplay(name);
    const auth = await readCookie(env, host, displayNum);
    const setup = await new Promise<XDisplay>((resolve, reject) => {
      const options = { display: name.replace(/^unix:/, ':'), auth, bufferRequests: true, disableBigRequests: true };
      const fail = (error: Error) => {
        clearTimeout(timer);
        client.stream?.destroy();
        reject(error);
      };
      const timer = setTimeout(fail, CONNECT_MS, new Error('it does not answer'));
      const client = x11.createClient(options, (error, display) => {
        if (error) return fail(error);
        clearTimeout(timer);
        // Later errors are X errors of requests that nobody awaits, or are followed by the stream's `close`, which
        // reports them.
        client.off('error', fail).on('error', () => {});
        resolve(display);
      });
      client.on('error', fail);
    });
    const screen = setup.screen[Number(screenNum)];
    if (screen) return new Connection(name, setup, screen);
    setup.client.terminate();
    throw new Error(`it has no screen ${screenNum}`);
  } catch (error) {
    const reason = messageOf(error).trim();
    const cause = /EPIPE|ECONNRESET|Authorization|MIT-MAGIC|No protocol/i.test(reason)
      ? `it refused the connection. Set XAUTHORITY to the session's authority file`
      : /ECONNREFUSED|ENOENT|^$/.test(reason)
        ? 'no X server runs there'
        : reason;
    throw new Failure('desktop_unavailable', `Cannot open display ${name}: ${cause}`);
  }
}
