// Keeps track of the focus of an agent's keyboard, and puts the person's focus back when the agent's actions move it.
// The window manager cannot do this, because it knows of only one focus.
import PQueue from 'p-queue';
import { Progress } from '../../../progress.ts';
import type { WindowInfo } from '../../ports/display.ts';
import { type Connection, REVERT_TO_PARENT } from '../server/connection.ts';
import { CORE, type Devices, GENERIC_EVENT, RAW_EVENT } from '../server/devices.ts';
import { acquireMutex, releaseMutex } from '../server/mutex.ts';
import type { WindowModel } from '../windows/window-model.ts';
import type { GrabAssignment } from './grab-assignment.ts';

/** A move of the focus this soon after a click, a shortcut, or a window's opening or closing is caused by it. */
const CAUSED_WITHIN_MS = 1000;
/** A window of the agent's app that opens this soon after its action is the agent's. */
const AGENT_WINDOW_MS = 10_000;
/** Focus that lasted less than this may have been another agent's doing. */
const MIN_FOCUS_MS = 100;
const WINDOW_MANAGER_MS = 500;
const NEVER = Number.NEGATIVE_INFINITY;

const takesKeys = ({ kind, visible }: WindowInfo) => visible && ['normal', 'dialog', 'desktop'].includes(kind);

export interface FocusParts {
  /** The connection that goes with the agent's pair, and one that goes with the person's. */
  own: Connection;
  core: Connection;
  model: WindowModel;
  devices: Devices;
  grabAssignment: GrabAssignment;
  /** The keycodes of Alt and Super. */
  shortcutKeys: Set<number>;
}

export class OwnFocus {
  /** The windows that have had the agent's keys, the latest first. */
  private history: number[] = [];
  /**
   * A hidden window that takes the focus when no other should have it. With a focus of None, the window manager would
   * pick a window itself.
   */
  private readonly parkingWindow: number;
  private entered?: number;
  private seen: Set<number>;
  /** The windows that have opened since the person last touched a key or a button. */
  private readonly untouched = new Set<number>();
  /** The person's window, and the one that they were in before an untouched window took the focus. */
  private personsWindow: { id?: number; since: number; displaced?: number } = { since: NEVER };
  private personChoseAt = NEVER;
  private agentActedAt = NEVER;
  /** When the agent last did something that makes a window manager move the focus. */
  private agentMovedFocusAt = NEVER;
  private readonly updates = new PQueue({ concurrency: 1 });
  private readonly stops: (() => void)[];

  constructor(private readonly parts: FocusParts) {
    const { own, model, devices } = parts;
    this.seen = new Set(
      model
        .all()
        .filter(takesKeys)
        .map(({ id }) => id),
    );
    this.parkingWindow = own.createHiddenWindow();
    own.x.MapWindow(this.parkingWindow);
    own.x.SetInputFocus(this.parkingWindow, REVERT_TO_PARENT);
    devices.listen(own.root, RAW_EVENT.keyPress, RAW_EVENT.keyRelease, RAW_EVENT.buttonPress);
    this.stops = [
      model.onChange(() => this.queue(() => this.reconcile())),
      own.onEvent((type, event) => type === GENERIC_EVENT && this.onPersonsInput(event)),
    ];
    this.queue(() => this.reconcile());
  }

  /**
   * The window that gets the agent's keys. An agent without one gets the person's window, but after its first action
   * only if the person has not used that window yet.
   */
  async focused(): Promise<WindowInfo | undefined> {
    await this.queue(() => this.reconcile());
    const { id = 0 } = this.personsWindow;
    return this.parts.model.get(this.history[0] ?? (this.agentActedAt === NEVER || this.untouched.has(id) ? id : 0));
  }

  /**
   * Focuses the window for the agent's keyboard, and makes the window manager believe that it is the focused one. The
   * window manager then applies its shortcuts to it, and a click on it does not move the person's focus. Other agents
   * wait until `press` is over.
   */
  async take(id: number, press?: () => Promise<void>): Promise<void> {
    const { own } = this.parts;
    await acquireMutex(new Progress(4 * WINDOW_MANAGER_MS), own, 'focus');
    try {
      await this.queue(() => this.enter(id));
      if (press) this.agentMovedFocusAt = performance.now();
      await press?.();
    } finally {
      releaseMutex(own, 'focus');
    }
  }

  /** Removes the pair, and then tells apps and the window manager again where the person's focus is. */
  async close(removePair: () => Promise<void>): Promise<void> {
    const { own, grabAssignment } = this.parts;
    for (const stop of this.stops) stop();
    await acquireMutex(new Progress(WINDOW_MANAGER_MS), own, 'focus');
    try {
      await this.queue(() => this.reconcile());
      grabAssignment.assignFor(undefined);
      await this.focus(own, this.parkingWindow, false);
    } finally {
      await removePair();
    }
    await this.refocusPersonsWindow();
  }

  private queue(work: () => Promise<void>): Promise<void> {
    const done = this.updates.add(work);
    // Event handlers do not await their update, and its failure must not become an unhandled rejection.
    done.catch(() => {});
    return done;
  }

  private async enter(id: number): Promise<void> {
    const { model, own, core } = this.parts;
    await this.reconcile();
    this.agentActedAt = performance.now();
    const window = model.get(id);
    if (!window || !takesKeys(window)) return;
    const target = this.modalOver(window).id;
    this.history = [...new Set([target, ...this.history])];
    // A new window that the agent now uses has taken the person's focus, which goes back to where it was.
    const displaced =
      this.personsWindow.id === target && this.untouched.has(target) && model.get(this.personsWindow.displaced ?? 0);
    const returnsFocus = displaced && takesKeys(displaced) && this.modalOver(displaced) === displaced;
    if (returnsFocus) {
      this.personsWindow = { id: displaced.id, since: NEVER };
      core.x.SetInputFocus(displaced.id, REVERT_TO_PARENT);
      await core.sync();
    }
    this.assignGrabs();
    const unknown = () => model.managed && model.get(target) && model.active()?.id !== target;
    const reenter = (returnsFocus || unknown()) && !this.hasMenuOpen(window);
    if (!reenter && (await model.focusedOn(own))?.id === target) return;
    await this.moveTo(target, Boolean(reenter));
    for (const deadline = new Progress(WINDOW_MANAGER_MS); unknown() && !deadline.expired; ) await deadline.sleep(1);
  }

  /**
   * Apps and window managers believe the last focus event, whichever keyboard it came from. `reenter` leaves the window
   * first, which causes a new event.
   */
  private async focus(connection: Connection, id: number, reenter: boolean): Promise<void> {
    if (reenter) connection.x.SetInputFocus(this.parkingWindow, REVERT_TO_PARENT);
    connection.x.SetInputFocus(id, REVERT_TO_PARENT);
    await connection.sync();
  }

  private async moveTo(id: number, reenter: boolean): Promise<void> {
    const { own } = this.parts;
    if (id !== this.entered && this.entered === this.personsWindow.id) {
      await this.focus(own, this.parkingWindow, false);
      await this.refocusPersonsWindow();
    }
    this.entered = id;
    await this.focus(own, id, reenter);
  }

  /**
   * Sends the person's window a new focus event, if its app or the window manager may believe that it has lost the
   * focus.
   */
  private async refocusPersonsWindow(): Promise<void> {
    const { model, core } = this.parts;
    const personsWindow = await model.focusedOn(core);
    const forgotten = personsWindow && (personsWindow.id !== model.active()?.id || personsWindow.id === this.entered);
    if (forgotten && !this.hasMenuOpen(personsWindow)) await this.focus(core, personsWindow.id, true);
  }

  private onPersonsInput(event: Buffer): void {
    const [type, device, detail] = [event.readUInt16LE(8), event.readUInt16LE(10), event.readUInt32LE(16)];
    if (type < RAW_EVENT.keyPress || (device !== CORE.pointer && device !== CORE.keyboard)) return;
    this.untouched.clear();
    const click = type === RAW_EVENT.buttonPress && detail <= 3;
    const shortcut = type !== RAW_EVENT.buttonPress && this.parts.shortcutKeys.has(detail);
    if (click || shortcut) this.personChoseAt = performance.now();
    if (click) void this.queue(() => this.followClick());
    // The window manager applies a shortcut such as Alt+F4 to the window that it believes is focused, which must be the
    // person's.
    if (shortcut && type === RAW_EVENT.keyPress)
      void this.queue(async () => {
        if (this.parts.model.active()?.id !== this.personsWindow.id) await this.refocusPersonsWindow();
      });
  }

  /**
   * Focuses the window that the person clicked. The window manager does not, if it believes that window is focused
   * already.
   */
  private async followClick(): Promise<void> {
    const { model, core } = this.parts;
    const at = await core.ask<{ rootX: number; rootY: number }>((done) => core.x.QueryPointer(core.root, done));
    const window = model.at({ x: at.rootX, y: at.rootY });
    if (!window || !takesKeys(window)) return;
    this.personsWindow = { id: window.id, since: NEVER };
    this.assignGrabs();
    if (window.id === model.active()?.id && (await model.focusedOn(core))?.id !== window.id)
      await this.focus(core, window.id, false);
  }

  private assignGrabs(): void {
    const [agentsWindow, personsWindow] = [this.history[0], this.personsWindow.id].map((id) =>
      this.parts.model.get(id ?? 0),
    );
    this.parts.grabAssignment.assignFor(agentsWindow?.pid === personsWindow?.pid ? undefined : agentsWindow);
  }

  /** A window with an open menu must keep the focus, because losing it even for an instant closes the menu. */
  private hasMenuOpen({ pid }: WindowInfo): boolean {
    return this.parts.model.all().some((it) => it.kind === 'popup' && it.pid === pid);
  }

  private modalOver(window: WindowInfo, depth = 0): WindowInfo {
    const dialog = this.parts.model.all().find((it) => it.modal && it.visible && it.transientFor === window.id);
    return dialog && depth < 8 ? this.modalOver(dialog, depth + 1) : window;
  }

  /** The agent's keys follow the dialogs and new windows of its app, and no other app's. */
  private followWindows(): void {
    const { model } = this.parts;
    const now = performance.now();
    const open = model.all().filter(takesKeys);
    const agentsWindow = model.get(this.history[0] ?? 0);
    for (const { id, pid, transientFor } of open.toReversed()) {
      if (this.seen.has(id)) continue;
      this.untouched.add(id);
      const sameApp =
        agentsWindow &&
        pid === agentsWindow.pid &&
        now - this.agentActedAt < AGENT_WINDOW_MS &&
        this.agentActedAt > this.personChoseAt;
      if (model.get(transientFor ?? 0) ? transientFor !== agentsWindow?.id : !sameApp) continue;
      this.history.unshift(id);
      this.agentMovedFocusAt = now;
    }
    this.seen = new Set(open.map(({ id }) => id));
    if (this.history.some((id) => !this.seen.has(id))) this.agentMovedFocusAt = now;
    this.history = [...new Set(this.history)].filter((id) => this.seen.has(id));
    for (const id of this.untouched) if (!this.seen.has(id)) this.untouched.delete(id);
  }

  private async reconcile(): Promise<void> {
    const { model, own, core } = this.parts;
    const focused = await model.focusedOn(core);
    this.followWindows();
    const now = performance.now();
    const personsWindow = model.get(this.personsWindow.id ?? 0);
    let leftAgents = false;
    if (focused && focused.id !== personsWindow?.id) {
      const causedByAgent =
        now - this.agentMovedFocusAt < CAUSED_WITHIN_MS &&
        now - this.personChoseAt > CAUSED_WITHIN_MS &&
        this.history.includes(focused.id);
      const stayed = now - this.personsWindow.since > MIN_FOCUS_MS;
      if (
        causedByAgent &&
        stayed &&
        personsWindow &&
        takesKeys(personsWindow) &&
        this.modalOver(personsWindow) === personsWindow
      ) {
        await this.focus(core, personsWindow.id, false);
        leftAgents = focused.id === this.history[0];
      } else this.personsWindow = { id: focused.id, since: personsWindow ? now : NEVER, displaced: personsWindow?.id };
    }
    this.assignGrabs();
    const [agentsWindow] = this.history;
    if (agentsWindow && (leftAgents || (await model.focusedOn(own))?.id !== agentsWindow))
      await this.moveTo(agentsWindow, leftAgents);
  }
}
