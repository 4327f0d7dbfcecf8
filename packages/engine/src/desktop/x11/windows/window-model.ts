// A cache of the top-level windows. An X event only marks a window as stale, and a refresh then reads it again.

import { isDeepStrictEqual } from 'node:util';
import type { Box, Point } from '@reprise/schema';
import PQueue from 'p-queue';
import x11, { type XResource, type XShape } from 'x11';
import { contains, intersect } from '../../../geometry.ts';
import type { Unsubscribe, WindowInfo } from '../../ports/display.ts';
import { type Connection, ignoreXError, PROPERTY_NOTIFY } from '../server/connection.ts';
import {
  ancestryOf,
  attributesOf,
  geometryOf,
  isViewable,
  MARKER_CLASS,
  readWindow,
  treeOf,
  WINDOW_PROPERTIES,
  type WindowExtensions,
  type WindowRecord,
} from './read-window.ts';

const NOTIFY = { destroy: 17, unmap: 18, map: 19, reparent: 21, configure: 22, circulate: 26 };
const STRUCTURE_EVENTS = [
  NOTIFY.destroy,
  NOTIFY.unmap,
  NOTIFY.map,
  NOTIFY.reparent,
  NOTIFY.configure,
  NOTIFY.circulate,
];
const ROOT_PROPERTIES = ['_NET_CLIENT_LIST', '_NET_ACTIVE_WINDOW', '_NET_SUPPORTING_WM_CHECK'];
const POINTER_ROOT = 1;
const { PropertyChange, StructureNotify, SubstructureNotify } = x11.eventMask;

export class WindowModel {
  screenBox: Box = { x: 0, y: 0, width: 0, height: 0 };
  /** Whether a window manager runs. Without one, every mapped child of the root counts as a window. */
  managed = false;
  /** When the last event that the model reflects arrived, by `performance.now()`. */
  asOf = performance.now();
  /** When the active window last changed, by the server's clock. */
  activeSince = 0;
  private lastEvent = { at: performance.now(), activation: 0 };
  private records = new Map<number, WindowRecord>();
  private stack: WindowRecord[] = [];
  private activeId = 0;
  private readonly mapped = new Set<number>();
  /**
   * The box of each marker. Markers move many times a second, so their boxes are taken from events, without a refresh.
   */
  private readonly markerBoxes = new Map<number, Box>();
  private stale = new Set<number>();
  private readonly refreshes = new PQueue({ concurrency: 1 });
  private latestRefresh?: Promise<void>;
  private readonly listeners = new Set<() => void>();

  private constructor(
    private readonly connection: Connection,
    private readonly extensions: WindowExtensions,
  ) {}

  static async open(connection: Connection): Promise<WindowModel> {
    const [shape, resource, atoms] = await Promise.all([
      connection.load<XShape>('shape'),
      connection.load<XResource>('res'),
      connection.atomsOf([...ROOT_PROPERTIES, ...WINDOW_PROPERTIES]),
    ]);
    const model = new WindowModel(connection, { resource, shape });
    const properties = new Set(Object.values(atoms));
    connection.onEvent((type, event) => {
      if (type === PROPERTY_NOTIFY && event.readUInt32LE(8) === atoms._NET_ACTIVE_WINDOW)
        model.lastEvent.activation = event.readUInt32LE(12);
      if (type === PROPERTY_NOTIFY && properties.has(event.readUInt32LE(8))) model.markStale(event.readUInt32LE(4));
      else if (STRUCTURE_EVENTS.includes(type)) model.onStructureEvent(type, event);
    });
    const eventMask = PropertyChange | StructureNotify | SubstructureNotify;
    connection.x.ChangeWindowAttributes(connection.root, { eventMask });
    const { children } = await treeOf(connection, connection.root);
    await Promise.all(
      children.map(async (id) => {
        const attributes = await attributesOf(connection, id).catch(ignoreXError);
        if (attributes && isViewable(attributes)) model.mapped.add(id);
      }),
    );
    model.markStale(connection.root);
    await model.sync();
    return model;
  }

  all(): WindowInfo[] {
    return this.stack.map(({ info }) => info);
  }

  get(id: number): WindowInfo | undefined {
    return this.stack.find(({ info }) => info.id === id)?.info;
  }

  active(): WindowInfo | undefined {
    return this.get(this.activeId);
  }

  at(point: Point): WindowInfo | undefined {
    return this.all().find((it) => it.visible && it.kind !== 'tooltip' && contains(it.frame, point));
  }

  answersPings(id: number): boolean {
    const records = this.records.get(id);
    return Boolean(records?.answersPings && !records.overrideRedirect);
  }

  overrideRedirect(id: number): boolean {
    return this.records.get(id)?.overrideRedirect ?? false;
  }

  /** The children of the root that show windows, the topmost first. */
  layers(): { id: number; box: Box }[] {
    return this.stack.filter(({ info }) => info.visible).map(({ top, topBox }) => ({ id: top, box: topBox }));
  }

  markers(): Box[] {
    return [...this.markerBoxes.values()];
  }

  /** The window that has the focus of that connection's keyboard, which may be an agent's. */
  async focusedOn(connection: Connection): Promise<WindowInfo | undefined> {
    const { x, root } = connection;
    const [{ focus }] = await Promise.all([
      connection.ask<{ focus: number }>((done) => x.GetInputFocus(done)),
      this.sync(),
    ]);
    if (focus === POINTER_ROOT || focus === root) {
      const at = await connection.ask<{ rootX: number; rootY: number }>((done) => x.QueryPointer(root, done));
      return this.at({ x: at.rootX, y: at.rootY });
    }
    if (!focus) return undefined;
    const ancestry = this.get(focus) ? [focus] : ((await ancestryOf(connection, focus).catch(ignoreXError)) ?? []);
    const found = this.stack.find(({ info, top }) => ancestry.includes(info.id) || ancestry.includes(top))?.info;
    // Some toolkits move the focus into an open menu.
    return found?.kind === 'popup' ? (this.get(found.transientFor ?? 0) ?? this.active()) : found;
  }

  async sync(): Promise<void> {
    await this.connection.sync();
    await this.latestRefresh;
  }

  onChange(listener: () => void): Unsubscribe {
    const entry = () => listener();
    this.listeners.add(entry);
    return () => this.listeners.delete(entry);
  }

  private onStructureEvent(type: number, event: Buffer): void {
    const { root } = this.connection;
    const [heardOn, id] = [event.readUInt32LE(4), event.readUInt32LE(8)];
    if (type === NOTIFY.configure && this.markerBoxes.has(id)) {
      const [x, y] = [event.readInt16LE(16), event.readInt16LE(18)];
      this.markerBoxes.set(id, { x, y, width: event.readUInt16LE(20), height: event.readUInt16LE(22) });
      return;
    }
    if (heardOn === root && type === NOTIFY.map) this.mapped.add(id);
    else if (heardOn === root && [NOTIFY.unmap, NOTIFY.destroy].includes(type)) this.mapped.delete(id);
    this.markStale(id);
  }

  private markStale(id: number): void {
    this.stale.add(id);
    this.lastEvent.at = performance.now();
    // A refresh that has not begun yet will see this change too.
    if (this.refreshes.size) return;
    this.latestRefresh = this.refreshes.add(async () => {
      // Events arrive in bursts. Yielding first lets one refresh serve the whole burst.
      await Promise.resolve();
      if (this.stale.size) await this.refresh();
    });
    // A lost connection is reported by `sync`, and must not also be an unhandled rejection.
    this.latestRefresh.catch(() => {});
  }

  private async refresh(): Promise<void> {
    const { connection } = this;
    const { root } = connection;
    const stale = this.stale;
    this.stale = new Set();
    const [{ children }, size, clients, [active = 0], [manager]] = await Promise.all([
      treeOf(connection, root),
      geometryOf(connection, root),
      connection.numbers(root, '_NET_CLIENT_LIST'),
      connection.numbers(root, '_NET_ACTIVE_WINDOW'),
      connection.numbers(root, '_NET_SUPPORTING_WM_CHECK'),
    ]);
    const records = new Map<number, WindowRecord>();
    const update = async (id: number) => {
      const known = this.records.get(id);
      if (!known) connection.x.ChangeWindowAttributes(id, { eventMask: PropertyChange | StructureNotify });
      const current =
        known && !stale.has(id) && !stale.has(known.top) ? known : await readWindow(connection, id, this.extensions);
      if (current) records.set(id, isDeepStrictEqual(current, known) ? (known as WindowRecord) : current);
    };
    await Promise.all(clients.map(update));
    const frames = new Set([...records.values()].map(({ top }) => top));
    await Promise.all(children.filter((id) => this.mapped.has(id) && !frames.has(id)).map(update));

    const screenBox = { x: 0, y: 0, width: size.width, height: size.height };
    const markers = [...records.values()].filter(({ info }) => info.class === MARKER_CLASS).map(({ info }) => info);
    const isListed = ({ info, drawn, overrideRedirect }: WindowRecord) =>
      clients.includes(info.id) ||
      ((overrideRedirect || !manager) &&
        drawn &&
        info.visible &&
        info.class !== MARKER_CLASS &&
        intersect(info.frame, screenBox));
    const stack = [...records.values()]
      .filter(isListed)
      .sort((a, b) => children.indexOf(b.top) - children.indexOf(a.top));
    const changed =
      active !== this.activeId ||
      markers.length !== this.markerBoxes.size ||
      !isDeepStrictEqual(screenBox, this.screenBox) ||
      stack.length !== this.stack.length ||
      stack.some((it, i) => it !== this.stack[i]);
    for (const id of this.markerBoxes.keys()) if (!records.has(id)) this.markerBoxes.delete(id);
    for (const { id, frame } of markers) if (!this.markerBoxes.has(id)) this.markerBoxes.set(id, frame);
    this.records = records;
    this.stack = stack;
    this.screenBox = screenBox;
    this.managed = Boolean(manager);
    this.asOf = this.lastEvent.at;
    if (active !== this.activeId) this.activeSince = this.lastEvent.activation;
    this.activeId = manager ? active : (stack.find(({ info }) => info.kind !== 'popup')?.info.id ?? 0);
    if (changed) for (const listener of [...this.listeners]) listener();
  }
}
