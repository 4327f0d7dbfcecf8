import { isDeepStrictEqual } from 'node:util';
import type { Box } from '@reprise/schema';
import { messageOf } from '../../failure.ts';
import { overlap } from '../../geometry.ts';
import { CannotTell } from '../../observation.ts';
import { Progress } from '../../progress.ts';
import type { DbusConnection } from '../dbus.ts';
import { isRefusal } from '../dbus.ts';
import type { Tree } from '../ports/accessibility.ts';
import type { WindowInfo, Windows } from '../ports/display.ts';
import { isManaged, popupsOf } from '../windows.ts';
import type { Ref, TreeConnection } from './element.ts';
import { AtspiElement, idOf } from './element.ts';
import type { Placement } from './placement.ts';
import { placementOfWindow, toScreen, UNCHANGED } from './placement.ts';
import { quirksOf } from './quirks/table.ts';
import { frameWithFocus, titleFit } from './twins.ts';

export interface App {
  root: Ref;
  pid?: number;
  /** In lower case. */
  toolkit: string;
  majorVersion: number;
  minorVersion: number;
  lastFocused?: Ref;
  lastDescendant?: Ref;
  roles: Map<string, string>;
  /** The last look. It tells the frame of a window that has not changed since. */
  latest?: AtspiTree;
  /** A connection to the app itself, which spares each call the way through the bus daemon. */
  direct?: DbusConnection;
}

export class AppLeftBus extends CannotTell {}

/** How well a top-level object fits a window, and how its coordinates turn into the screen's. */
interface Fit {
  top: AtspiElement;
  name: string;
  extents: Box;
  placement: Placement;
  exact: boolean;
  score: number;
}

const MOST_REPEATED = 400;
/** Scores that are closer than this differ only by which frame is active. */
const TWIN_MARGIN = 0.15;

export class AtspiTree implements Tree, TreeConnection {
  readonly #elements = new Map<string, AtspiElement>();
  readonly #asked: { question: Parameters<TreeConnection['call']>; answer: Promise<unknown> }[] = [];
  placement: Placement = UNCHANGED;
  #frame: Ref;
  hasTwin = false;
  /** Its frame has the window's title and place. */
  fitsExactly = false;

  private constructor(
    readonly progress: Progress,
    private readonly bus: DbusConnection,
    private readonly app: App,
    readonly window: WindowInfo,
    readonly popups: () => WindowInfo[],
    readonly quirks = quirksOf({ ...app, windowClass: window.class }),
  ) {
    this.#frame = app.root;
  }

  static async open(
    progress: Progress,
    bus: DbusConnection,
    app: App,
    window: WindowInfo,
    windows: Windows,
  ): Promise<AtspiTree | undefined> {
    const known = app.latest?.window === window ? app.latest.again(progress) : undefined;
    if ((await known?.frame.children())?.length) return known;
    const tree = new AtspiTree(progress, bus, app, window, () => popupsOf(windows.all(), window));
    const tops = await tree.topLevels();
    const fits = await Promise.all(tops.map((top) => tree.#fit(top)));
    const ranked = fits.filter((fit) => fit !== undefined).sort((a, b) => b.score - a.score);
    const [first, rival] = ranked;
    if (!first) return undefined;
    const tied = ranked.filter(({ score }) => score > first.score - TWIN_MARGIN);
    const needsFocus = window.surface
      ? tied.length > 1 || tree.#fitsAnother(first, windows.all())
      : tied.length > 1 && tree.quirks.boxesAreInWindow;
    const isActive = async ({ top }: Fit) => (await tree.afresh(top).states()).active;
    const best = needsFocus ? await frameWithFocus(progress, windows, window, tied, isActive) : first;
    if (!best) return undefined;
    tree.#frame = best.top.ref;
    tree.placement = best.placement;
    tree.fitsExactly = best.exact;
    tree.hasTwin = tied.length > 1;
    // A browser without accessibility shows an empty frame.
    if (!(await tree.frame.children()).length) return undefined;
    // A doubtful choice is not kept, because by the next look the app may have caught up with its window's place or title.
    const certain = best.exact && !needsFocus && (!rival || rival.score < best.score - 0.5);
    app.latest = certain ? tree.again(new Progress(0)) : undefined;
    return tree;
  }

  /** The window's own frame may be missing from the tree, because it has just opened or closed. A twin's then fits best. */
  #fitsAnother({ name, extents }: Fit, all: WindowInfo[]): boolean {
    const { app, window, quirks } = this;
    // Nothing tells which process a sandboxed app is.
    const mayBeOfApp = ({ pid }: WindowInfo) => pid === window.pid || app.pid !== window.pid;
    return all
      .filter((it) => it.id !== window.id && it.surface && isManaged(it) && mayBeOfApp(it))
      .some((it) => titleFit(name, it) >= titleFit(name, window) && placementOfWindow(extents, it, quirks));
  }

  async #fit(top: AtspiElement): Promise<Fit | undefined> {
    const [name, own, states] = await Promise.all([top.name(), top.reportedBox(), top.states()]);
    const extents = own ?? (this.quirks.frameHasNoBox ? await (await top.children())[0]?.reportedBox() : undefined);
    if (!extents) return undefined;
    const { box, frame, surface } = this.window;
    const placement = placementOfWindow(extents, this.window, this.quirks);
    if (!placement) return undefined;
    const placed = toScreen(extents, placement);
    const place = surface ? 1 : Math.max(overlap(placed, box), overlap(placed, frame));
    const named = name !== '' && titleFit(name, this.window) > 0;
    if (place < (named ? 0.3 : 0.7)) return undefined;
    // On Wayland only the size is known, and all maximized windows have the same one.
    if (surface && !named && name !== '' && !states.active) return undefined;
    return {
      top,
      name,
      extents,
      placement,
      exact: place > 0.9 && named,
      score: place + titleFit(name, this.window) + Number(states.active) / 10,
    };
  }

  get roles(): Map<string, string> {
    return this.app.roles;
  }

  get frame(): AtspiElement {
    return this.#known(this.#frame);
  }

  again(progress: Progress = this.progress): AtspiTree {
    const tree = new AtspiTree(progress, this.bus, this.app, this.window, this.popups, this.quirks);
    tree.#frame = this.#frame;
    tree.placement = this.placement;
    tree.fitsExactly = this.fitsExactly;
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
      .catch((error: unknown) => {
        if (error instanceof CannotTell) throw error;
        // An embedded part of another process may have ended while the app goes on.
        if (isRefusal(error) || destination !== root[0]) return undefined;
        throw new AppLeftBus(`the app has left the accessibility bus (${messageOf(error)})`);
      });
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

  lastActiveCell(): AtspiElement | undefined {
    return this.element(this.app.lastDescendant);
  }

  rememberFocused(element: AtspiElement): void {
    this.app.lastFocused = element.ref;
  }
}
