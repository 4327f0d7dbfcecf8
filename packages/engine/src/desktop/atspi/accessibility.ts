import { Progress } from '../../progress.ts';
import { BUS_DAEMON, type Bus, connectBus, NoAnswer, type Signal, variant } from '../dbus.ts';
import type { Display, Unsubscribe, WindowInfo } from '../ports/display.ts';
import type { Ref } from './element.ts';
import { type App, Tree } from './tree.ts';

const ROOT = '/org/a11y/atspi/accessible/root';
const REGISTRY = 'org.a11y.atspi.Registry';
const LAUNCHER = { destination: 'org.a11y.Bus', path: '/org/a11y/bus' };
const PROPERTIES = 'org.freedesktop.DBus.Properties';
const EVENTS = [
  'object:state-changed:focused',
  'object:state-changed:checked',
  'object:state-changed:sensitive',
  'document:load-complete',
];
const RECONNECT_MS = 1000;

export interface FocusNews {
  ref: Ref;
  gained: boolean;
}

type Listener = (focus?: FocusNews) => void;

/** The accessibility bus of one desktop. It connects when first needed, and again after the bus has gone. */
export class Accessibility {
  #connecting?: Promise<Bus | undefined>;
  #triedAt = 0;
  #closed = false;
  readonly #pids = new Map<string, Promise<number | undefined>>();
  readonly #apps = new Map<string, App>();
  readonly #listeners = new Set<Listener>();

  constructor(
    private readonly display: Display,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  async available(): Promise<boolean> {
    return (await this.#bus()) !== undefined;
  }

  /** Tells the session that an assistive tool is running. Browsers and Qt apps read this when they start. */
  async enable(): Promise<void> {
    const body = ['org.a11y.Status', 'IsEnabled', variant('b', true)];
    await this.#onSessionBus((bus) =>
      bus.call({ ...LAUNCHER, interface: PROPERTIES, member: 'Set', signature: 'ssv', body }),
    );
    if (!(await this.display.rootProperty('AT_SPI_BUS')))
      await this.display.setRootProperty('AT_SPI_BUS', await this.#askAddress());
  }

  async sees(window: WindowInfo): Promise<boolean> {
    return (await this.look(new Progress(3000), window).catch(() => undefined)) !== undefined;
  }

  /** The window's tree as it is now, if it shows one. It and its elements throw `NoAnswer` when the app is frozen. */
  async look(progress: Progress, window: WindowInfo): Promise<Tree | undefined> {
    const bus = await this.#bus();
    if (!bus) return undefined;
    const known = [...this.#apps.values()].filter((app) => app.pid === window.pid);
    const tree = await this.#firstTree(progress, bus, window, known);
    if (tree) return tree;
    const others = (await this.#appsOf(bus, window.pid)).filter((app) => !known.includes(app));
    return this.#firstTree(progress, bus, window, others);
  }

  /** Called when the focus moves, a box is ticked or a page has loaded. */
  onChange(listener: Listener): Unsubscribe {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const name of this.#pids.keys()) this.#forget(name);
    (await this.#connecting)?.close();
  }

  async #firstTree(progress: Progress, bus: Bus, window: WindowInfo, apps: App[]): Promise<Tree | undefined> {
    for (const app of apps) {
      const tree = await Tree.open(progress, bus, app, window);
      if (tree) return tree;
    }
    return undefined;
  }

  async #bus(): Promise<Bus | undefined> {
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

  async #connect(): Promise<Bus> {
    for (const name of this.#pids.keys()) this.#forget(name);
    const advertised = this.env.AT_SPI_BUS_ADDRESS || (await this.display.rootProperty('AT_SPI_BUS'));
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

  async #onSessionBus<T>(work: (bus: Bus) => Promise<T>): Promise<T> {
    if (!this.env.DBUS_SESSION_BUS_ADDRESS) throw new Error('no session bus was found: set DBUS_SESSION_BUS_ADDRESS');
    const bus = await connectBus(this.env.DBUS_SESSION_BUS_ADDRESS);
    return work(bus).finally(() => bus.close());
  }

  #notice({ sender, path, member, body: [detail, on] }: Signal): void {
    if (member !== 'StateChanged' && member !== 'LoadComplete') return;
    const app = this.#apps.get(sender);
    const focus: FocusNews | undefined =
      detail === 'focused' ? { ref: [sender, path], gained: Boolean(on) } : undefined;
    if (app && focus?.gained) app.lastFocused = focus.ref;
    for (const listener of this.#listeners) listener(focus);
  }

  /** Asks only the bus and the process in question, so that another app that is frozen holds nothing up. */
  async #appsOf(bus: Bus, pid: number | undefined): Promise<App[]> {
    const [roots] = await bus
      .call({ destination: REGISTRY, path: ROOT, interface: 'org.a11y.atspi.Accessible', member: 'GetChildren' })
      .catch(() => [[]]);
    const names = (roots as Ref[]).map(([name]) => name);
    for (const name of this.#pids.keys()) if (!names.includes(name)) this.#forget(name);
    const pids = await Promise.all(names.map((name) => this.#pidOf(bus, name)));
    return Promise.all(names.filter((_, i) => pid && pids[i] === pid).map((name) => this.#app(bus, name, pid)));
  }

  #pidOf(bus: Bus, name: string): Promise<number | undefined> {
    const pid =
      this.#pids.get(name) ??
      bus.call({ ...BUS_DAEMON, member: 'GetConnectionUnixProcessID', signature: 's', body: [name] }).then(
        ([answer]) => Number(answer),
        () => undefined,
      );
    this.#pids.set(name, pid);
    return pid;
  }

  async #app(bus: Bus, name: string, pid: number | undefined): Promise<App> {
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
          (error: unknown) => (error instanceof NoAnswer ? Promise.reject(error) : ''),
        );
    const [toolkit, version] = await Promise.all([read('ToolkitName'), read('Version')]);
    const app = this.#apps.get(name) ?? {
      root: [name, ROOT],
      pid,
      toolkit: toolkitOf(toolkit, version),
      roles: new Map(),
    };
    if (!this.#apps.has(name)) void this.#connectDirectly(bus, app).catch(() => {});
    this.#apps.set(name, app);
    return app;
  }

  async #connectDirectly(bus: Bus, app: App): Promise<void> {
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

function toolkitOf(name: string, version: string): string {
  if (/chrom|gecko/i.test(name)) return 'browser';
  return /^gtk$/i.test(name) && Number.parseInt(version, 10) >= 4 ? 'gtk4' : name.toLowerCase();
}
