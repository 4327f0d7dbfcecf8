import { isDeepStrictEqual } from 'node:util';
import type { Box, Point } from '@reprise/schema';
import { overlap } from '../../geometry.ts';
import { CannotTell } from '../../observation.ts';
import { Progress } from '../../progress.ts';
import { tidy } from '../../text/compare.ts';
import type { DbusConnection } from '../dbus.ts';
import type { Tree } from '../ports/accessibility.ts';
import type { WindowInfo } from '../ports/display.ts';
import type { Ref, TreeConnection } from './element.ts';
import { AtspiElement, idOf } from './element.ts';
import { quirksOf } from './quirks/table.ts';

export interface App {
  root: Ref;
  pid?: number;
  /** In lower case. */
  toolkit: string;
  majorVersion: number;
  lastFocused?: Ref;
  roles: Map<string, string>;
  /** The last look. It tells the frame of a window that has not changed since. */
  latest?: AtspiTree;
  /** A connection to the app itself, which spares each call the way through the bus daemon. */
  direct?: DbusConnection;
}

const MOST_REPEATED = 400;

export class AtspiTree implements Tree, TreeConnection {
  readonly #elements = new Map<string, AtspiElement>();
  readonly #asked: { question: Parameters<TreeConnection['call']>; answer: Promise<unknown> }[] = [];
  #scale = 1;
  #origin: Point = { x: 0, y: 0 };
  #frame: Ref;
  hasTwin = false;

  private constructor(
    readonly progress: Progress,
    private readonly bus: DbusConnection,
    private readonly app: App,
    readonly window: WindowInfo,
    readonly quirks = quirksOf({ ...app, windowClass: window.class }),
  ) {
    this.#frame = app.root;
  }

  static async open(
    progress: Progress,
    bus: DbusConnection,
    app: App,
    window: WindowInfo,
  ): Promise<AtspiTree | undefined> {
    const known = app.latest?.window === window ? app.latest.again(progress) : undefined;
    if ((await known?.frame.children())?.length) return known;
    const tree = new AtspiTree(progress, bus, app, window);
    const tops = await tree.topLevels();
    const fits = await Promise.all(tops.map((top) => tree.#fit(top)));
    const [best, rival] = fits.filter((fit) => fit !== undefined).sort((a, b) => b.score - a.score);
    if (!best) return undefined;
    tree.#frame = best.top.ref;
    tree.#scale = best.scale;
    tree.#origin = best.origin;
    tree.hasTwin = rival !== undefined && rival.score > best.score - 0.15;
    // Their boxes were read before the scale was known.
    tree.#elements.clear();
    // A browser without accessibility shows an empty frame.
    if (!(await tree.frame.children()).length) return undefined;
    // A doubtful choice is not kept, because by the next look the app may have caught up with its window's place or title.
    const certain = best.exact && (!rival || rival.score < best.score - 0.5);
    app.latest = certain ? tree.again(new Progress(0)) : undefined;
    return tree;
  }

  /** How well a top-level object fits the window, and how its coordinates turn into the screen's. */
  async #fit(top: AtspiElement) {
    const [name, extents, states] = await Promise.all([top.name(), top.reportedBox(), top.states()]);
    if (!extents) return undefined;
    const { box, frame, title } = this.window;
    const ratio = box.width / extents.width;
    const scale = ratio > 1.15 ? Math.round(ratio * 4) / 4 : 1;
    const margin = (outer: number, inner: number) => (outer - inner * scale) / 2;
    const origin = this.quirks.boxesAreInWindow
      ? {
          x: box.x + margin(box.width, extents.width) - extents.x * scale,
          y: box.y + margin(box.height, extents.height) - extents.y * scale,
        }
      : { x: 0, y: 0 };
    const placed = transform(extents, scale, origin);
    const place = Math.max(overlap(placed, box), overlap(placed, frame));
    const named = name !== '' && (name.startsWith(tidy(title)) || tidy(title).startsWith(name));
    if (place < (named ? 0.3 : 0.7)) return undefined;
    return {
      top,
      scale,
      origin,
      exact: place > 0.9 && named,
      score: place + Number(named) + Number(name === tidy(title)) + Number(states.active) / 10,
    };
  }

  get roles(): Map<string, string> {
    return this.app.roles;
  }

  get frame(): AtspiElement {
    return this.#known(this.#frame);
  }

  again(progress: Progress = this.progress): AtspiTree {
    const tree = new AtspiTree(progress, this.bus, this.app, this.window, this.quirks);
    tree.#frame = this.#frame;
    tree.#scale = this.#scale;
    tree.#origin = this.#origin;
    return tree;
  }

  afresh(element: AtspiElement, progress?: Progress): AtspiElement {
    return this.again(progress).#known(element.ref);
  }

  async call([destination, path]: Ref, iface: string, member: string, signature = '', body: unknown[] = []) {
    this.progress.check();
    const { direct, root } = this.app;
    const answer = (direct && !direct.closed && destination === root[0] ? direct : this.bus)
      .call({ destination, path, interface: iface, member, signature, body })
      .catch((error: unknown) => (error instanceof CannotTell ? Promise.reject(error) : undefined));
    if (this.#asked.length <= MOST_REPEATED)
      this.#asked.push({ question: [[destination, path], iface, member, signature, body], answer });
    return answer;
  }

  /** All the questions go out at once, where a new look would wait for one answer to know the next question. */
  async unchanged(progress: Progress): Promise<boolean> {
    if (this.#asked.length > MOST_REPEATED) return false;
    const now = this.again(progress);
    const same = await Promise.all(
      this.#asked.map(async ({ question, answer }) => isDeepStrictEqual(await now.call(...question), await answer)),
    );
    return same.every(Boolean);
  }

  element(ref: Ref | undefined): AtspiElement | undefined {
    return ref?.[0] && !ref[1].endsWith('/null') ? this.#known(ref) : undefined;
  }

  #known(ref: Ref): AtspiElement {
    const key = idOf(ref);
    const element = this.#elements.get(key) ?? new AtspiElement(ref, this);
    this.#elements.set(key, element);
    return element;
  }

  toScreen(extents: Box): Box {
    return transform(extents, this.#scale, this.#origin);
  }

  fromScreen({ x, y }: Point): Point {
    return { x: Math.round((x - this.#origin.x) / this.#scale), y: Math.round((y - this.#origin.y) / this.#scale) };
  }

  topLevels(): Promise<AtspiElement[]> {
    return this.#known(this.app.root).children();
  }

  byId(id: string): AtspiElement | undefined {
    const ref = id.split(' ') as Ref;
    return ref[0] === this.app.root[0] ? this.element(ref) : undefined;
  }

  lastFocused(): AtspiElement | undefined {
    return this.element(this.app.lastFocused);
  }

  rememberFocused(element: AtspiElement): void {
    this.app.lastFocused = element.ref;
  }
}

const transform = ({ x, y, width, height }: Box, scale: number, origin: Point): Box => ({
  x: Math.round(origin.x + x * scale),
  y: Math.round(origin.y + y * scale),
  width: Math.round(width * scale),
  height: Math.round(height * scale),
});
