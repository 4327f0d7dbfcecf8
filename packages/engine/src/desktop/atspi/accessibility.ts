import { CannotTell } from '../../observation.ts';
import { Progress } from '../../progress.ts';
import { statusOf } from '../apps/process.ts';
import type { DbusConnection, Signal } from '../dbus.ts';
import { BUS_DAEMON, connectBus, variant } from '../dbus.ts';
import type { Accessibility, FocusChange } from '../ports/accessibility.ts';

import type { Unsubscribe, WindowInfo, Windows } from '../ports/display.ts';

import type { Ref } from './element.ts';
import { idOf } from './element.ts';
import { type App, AppLeftBus, AtspiTree } from './tree.ts';

const ROOT = '/org/a11y/atspi/accessible/root';
const REGISTRY = 'org.a11y.atspi.Registry';
const LAUNCHER = { destination: 'org.a11y.Bus', path: '/org/a11y/bus' };
const PROPERTIES = 'org.freedesktop.DBus.Properties';
const EVENTS = [
  'object:state-changed:focused',
  'object:state-changed:checked',
  'object:state-changed:sensitive',
  'object:active-descendant-changed',
  'document:load-complete',
];
const RECONNECT_MS = 1000;
/** A Flatpak app reaches the bus through this program, so the bus does not know the app's own process. */
const SANDBOX_PROXY = 'xdg-dbus-proxy';

/** Where a display tells its apps the address of the accessibility bus. Without one, they ask the session bus. */
export interface AdvertisedBus {
  read(): Promise<string | undefined>;
  write(address: string): Promise<void>;
}

type Listener = (focus?: FocusChange) => void;

/** The accessibility bus of one desktop. It connects when first needed, and again after the bus has gone. */
export class AtspiAccessibility implements Accessibility {
  #connecting?: Promise<DbusConnection | undefined>;
  #triedAt = 0;
  #closed = false;
  readonly #pids = new Map<string, Promise<number | undefined>>();
  readonly #apps = new Map<string, App>();
  readonly #listeners = new Set<Listener>();

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly windows: Windows,
    private readonly advertised?: AdvertisedBus,
  ) {}

  async available(): Promise<boolean> {
    return (await this.#bus()) !== undefined;
  }

  async enable(): Promise<void> {
    const body = ['org.a11y.Status', 'IsEnabled', variant('b', true)];
    await this.#onSessionBus((bus) =>
      bus.call({ ...LAUNCHER, interface: PROPERTIES, member: 'Set', signature: 'ssv', body }),
    );
    if (this.advertised && !(await this.advertised.read())) await this.advertised.write(await this.#askAddress());
  }

  async sees(window: WindowInfo): Promise<boolean> {
    return (await this.look(new Progress(3000), window).catch(() => undefined)) !== undefined;
  }

  async look(progress: Progress, window: WindowInfo): Promise<AtspiTree | undefined> {
    const bus = await this.#bus();
    if (!bus) return undefined;
    const known = [...this.#apps.values()].filter((app) => app.pid === window.pid);
    const tree = await this.#firstTree(progress, bus, window, known);
    if (tree) return tree;
    const others = (await this.#appsWhere(bus, (pid) => pid === window.pid)).filter((app) => !known.includes(app));
    if (known.length || others.length) return this.#firstTree(progress, bus, window, others);
    // Nothing ties a sandboxed app to its proxy, so only a window with the very same title and place will do.
    const proxied = await this.#appsWhere(bus, (pid) => statusOf(pid)?.name === SANDBOX_PROXY);
    const trees = await Promise.all(proxied.map((app) => this.#firstTree(progress, bus, window, [app])));
    const [fitting, twin] = trees.filter((it) => it?.fitsExactly);
    return twin ? undefined : fitting;
  }

  onChange(listener: Listener): Unsubscribe {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const name of this.#pids.keys()) this.#forget(name);
    (await this.#connecting)?.close();
  }

  async #firstTree(
    progress: Progress,
    bus: DbusConnection,
    window: WindowInfo,
    apps: App[],
  ): Promise<AtspiTree | undefined> {
    for (const app of apps) {
      const tree = await AtspiTree.open(progress, bus, app, window, this.windows).catch((error: unknown) => {
        if (!(error instanceof AppLeftBus)) throw error;
        this.#forget(app.root[0]);
      });
      if (tree) return tree;
    }
    return undefined;
  }

  async #bus(): Promise<DbusConnection | undefined> {
    const attempt = this.#connecting;
    const bus = await attempt;
    if (this.#closed) return undefined;
    if (bus && !bus.closed) return bus;
    if (attempt === this.#connecting && (bus || Date.now() - this.#triedAt > RECONNECT_MS)) {
      this.#triedAt = Date.now();
      this.#connecting = this.#connect().catch(() => undefined);
    }
    return this.#connecting;
  }

  async #connect(): Promise<DbusConnection> {
    for (const name of this.#pids.keys()) this.#forget(name);
    const advertised = this.env.AT_SPI_BUS_ADDRESS || (await this.advertised?.read());
    const bus =
      (advertised && (await connectBus(advertised).catch(() => undefined))) ||
      (await connectBus(await this.#askAddress()));
    bus.onSignal((signal) => this.#notice(signal));
    const rules = ['Object', 'Document'].map((kind) => `type='signal',interface='org.a11y.atspi.Event.${kind}'`);
    const registry = { destination: REGISTRY, path: '/org/a11y/atspi/registry', interface: REGISTRY };
    await Promise.allSettled([
      ...rules.map((rule) => bus.call({ ...BUS_DAEMON, member: 'AddMatch', signature: 's', body: [rule] })),
      ...EVENTS.map((event) => bus.call({ ...registry, member: 'RegisterEvent', signature: 's', body: [event] })),
    ]);
    return bus;
  }

  async #askAddress(): Promise<string> {
    const [address] = await this.#onSessionBus((bus) =>
      bus.call({ ...LAUNCHER, interface: 'org.a11y.Bus', member: 'GetAddress' }),
    );
    return String(address);
  }

  async #onSessionBus<T>(work: (bus: DbusConnection) => Promise<T>): Promise<T> {
    if (!this.env.DBUS_SESSION_BUS_ADDRESS) throw new Error('no session bus was found: set DBUS_SESSION_BUS_ADDRESS');
    const bus = await connectBus(this.env.DBUS_SESSION_BUS_ADDRESS);
    return work(bus).finally(() => bus.close());
  }

  #notice({ sender, path, member, body: [detail, on, , data] }: Signal): void {
    const app = this.#apps.get(sender);
    // A sheet tells of its current cell only in this way.
    if (app && member === 'ActiveDescendantChanged') {
      app.lastDescendant = (data as { value: Ref }).value;
      const moved = { elementId: idOf(app.lastDescendant), gained: true, withinGrid: true };
      for (const listener of this.#listeners) listener(moved);
    }
    if (member !== 'StateChanged' && member !== 'LoadComplete') return;
    const focus: FocusChange | undefined =
      detail === 'focused' ? { elementId: idOf([sender, path]), gained: Boolean(on) } : undefined;
    if (app && focus?.gained) app.lastFocused = [sender, path];
    for (const listener of this.#listeners) listener(focus);
  }

  /** Asks only the bus and the process in question, so that another app that is frozen holds nothing up. */
  async #appsWhere(bus: DbusConnection, isWanted: (pid: number) => boolean): Promise<App[]> {
    const [roots] = await bus
      .call({ destination: REGISTRY, path: ROOT, interface: 'org.a11y.atspi.Accessible', member: 'GetChildren' })
      .catch((error: unknown) => (error instanceof CannotTell ? Promise.reject(error) : [[]]));
    const names = (roots as Ref[]).map(([name]) => name);
    for (const name of this.#pids.keys()) if (!names.includes(name)) this.#forget(name);
    const pids = await Promise.all(names.map((name) => this.#pidOf(bus, name)));
    return Promise.all(
      pids.flatMap((pid, i) => (pid && isWanted(pid) ? [this.#app(bus, names[i] as string, pid)] : [])),
    );
  }

  #pidOf(bus: DbusConnection, name: string): Promise<number | undefined> {
    const pid =
      this.#pids.get(name) ??
      bus.call({ ...BUS_DAEMON, member: 'GetConnectionUnixProcessID', signature: 's', body: [name] }).then(
        ([answer]) => Number(answer),
        () => undefined,
      );
    this.#pids.set(name, pid);
    return pid;
  }

  async #app(bus: DbusConnection, name: string, pid: number | undefined): Promise<App> {
    const read = (property: string) =>
      bus
        .call({
          destination: name,
          path: ROOT,
          interface: PROPERTIES,
          member: 'Get',
          signature: 'ss',
          body: ['org.a11y.atspi.Application', property],
        })
        .then(
          ([answer]) => String((answer as { value: unknown }).value),
          (error: unknown) => (error instanceof CannotTell ? Promise.reject(error) : ''),
        );
    const [toolkit, version] = await Promise.all([read('ToolkitName'), read('Version')]);
    const [majorVersion = 0, minorVersion = 0] = version.split('.').map((it) => Number.parseInt(it, 10) || 0);
    const app: App = this.#apps.get(name) ?? {
      root: [name, ROOT],
      pid,
      toolkit: toolkit.toLowerCase(),
      majorVersion,
      minorVersion,
      roles: new Map(),
    };
    if (!this.#apps.has(name)) void this.#connectDirectly(bus, app).catch(() => {});
    this.#apps.set(name, app);
    return app;
  }

  async #connectDirectly(bus: DbusConnection, app: App): Promise<void> {
    const [destination, path] = app.root;
    const [address] = await bus.call({
      destination,
      path,
      interface: 'org.a11y.atspi.Application',
      member: 'GetApplicationBusAddress',
    });
    if (!String(address).startsWith('unix:path=')) return;
    app.direct = await connectBus(String(address));
    if (this.#closed || this.#apps.get(destination) !== app) app.direct.close();
  }

  #forget(name: string): void {
    this.#apps.get(name)?.direct?.close();
    this.#apps.delete(name);
    this.#pids.delete(name);
  }
}
