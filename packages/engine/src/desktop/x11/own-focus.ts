// A window manager knows of one focus only. This keeps a second keyboard's focus, and the person's where it was.
import { Progress } from '../../progress.ts';
import type { WindowInfo } from '../ports/display.ts';
import { type Connection, REVERT_TO_PARENT } from './connection.ts';
import { CORE, type Devices, GENERIC_EVENT, RAW_EVENT } from './devices.ts';
import type { Lending } from './lending.ts';
import type { WindowModel } from './model.ts';
import { endTurn, takeTurn } from './turns.ts';

/** A move of the focus this soon after a click, a shortcut, or a window's opening or closing is caused by it. */
const CAUSE_MS = 1000;
/** A window of the agent's app that opens this soon after its action is the agent's. */
const AGENT_MS = 10_000;
/** Focus that lasted less than this may have been another agent's doing. */
const FLEETING_MS = 100;
const MANAGER_MS = 500;
const NEVER = Number.NEGATIVE_INFINITY;

const takesKeys = ({ kind, visible }: WindowInfo) => visible && ['normal', 'dialog', 'desktop'].includes(kind);

export interface FocusParts {
  /** The connection that goes with the agent's pair, and one that goes with the person's. */
  own: Connection;
  core: Connection;
  model: WindowModel;
  devices: Devices;
  lending: Lending;
  /** The keycodes of Alt and Super. */
  shortcutKeys: Set<number>;
}

export class OwnFocus {
  /** The windows that have had the agent's keys, the latest first. */
  private history: number[] = [];
  /** Where a keyboard rests. A focus of None would make the window manager step in. */
  private readonly nowhere: number;
  private entered?: number;
  private seen: Set<number>;
  /** The windows that have opened since the person last touched a key or a button. */
  private readonly untouched = new Set<number>();
  /** The person's window, and the one that they were in before an untouched window took the focus. */
  private persons: { id?: number; since: number; displaced?: number } = { since: NEVER };
  private personChoseAt = NEVER;
  private agentActedAt = NEVER;
  /** When the agent last did what makes a window manager move the focus. */
  private provokedAt = NEVER;
  private tending: Promise<void> = Promise.resolve();
  private readonly stops: (() => void)[];

  constructor(private readonly parts: FocusParts) {
    const { own, model, devices } = parts;
    this.seen = new Set(
      model
        .all()
        .filter(takesKeys)
        .map(({ id }) => id),
    );
    this.nowhere = own.createToken();
    own.x.MapWindow(this.nowhere);
    own.x.SetInputFocus(this.nowhere, REVERT_TO_PARENT);
    devices.listen(own.root, RAW_EVENT.keyPress, RAW_EVENT.keyRelease, RAW_EVENT.buttonPress);
    this.stops = [
      model.onChange(() => this.queue(() => this.tend())),
      own.onEvent((type, event) => type === GENERIC_EVENT && this.notice(event)),
    ];
    this.queue(() => this.tend());
  }

  /** An agent that has no window gets the person's: before its first action, and later only one that is untouched. */
  async focused(): Promise<WindowInfo | undefined> {
    await this.queue(() => this.tend());
    const { id = 0 } = this.persons;
    return this.parts.model.get(this.history[0] ?? (this.agentActedAt === NEVER || this.untouched.has(id) ? id : 0));
  }

  /**
   * Gives the window the agent's keys, and has the window manager take it for the focused one: it then sends its
   * shortcuts there, and does not answer a click on it by moving the person's focus. No other agent changes that
   * until `press` is over.
   */
  async take(id: number, press?: () => Promise<void>): Promise<void> {
    const { own } = this.parts;
    await takeTurn(new Progress(4 * MANAGER_MS), own, 'focus');
    try {
      await this.queue(() => this.enter(id));
      if (press) this.provokedAt = performance.now();
      await press?.();
    } finally {
      endTurn(own, 'focus');
    }
  }

  /** Leaves apps and the window manager with the truth about the person's focus, but only once the pair is gone. */
  async close(removePair: () => Promise<void>): Promise<void> {
    const { own, lending } = this.parts;
    for (const stop of this.stops) stop();
    await takeTurn(new Progress(MANAGER_MS), own, 'focus');
    try {
      await this.queue(() => this.tend());
      lending.to(undefined);
      await this.focus(own, this.nowhere, false);
    } finally {
      await removePair();
    }
    await this.remind();
  }

  private queue(work: () => Promise<void>): Promise<void> {
    const done = this.tending.then(work);
    this.tending = done.catch(() => {});
    return done;
  }

  private async enter(id: number): Promise<void> {
    const { model, own, core } = this.parts;
    await this.tend();
    this.agentActedAt = performance.now();
    const window = model.get(id);
    if (!window || !takesKeys(window)) return;
    const target = this.modalOver(window).id;
    this.history = [...new Set([target, ...this.history])];
    // An app that was started for the agent has taken the person's focus.
    const displaced =
      this.persons.id === target && this.untouched.has(target) && model.get(this.persons.displaced ?? 0);
    const givesBack = displaced && takesKeys(displaced) && this.modalOver(displaced) === displaced;
    if (givesBack) {
      this.persons = { id: displaced.id, since: NEVER };
      core.x.SetInputFocus(displaced.id, REVERT_TO_PARENT);
      await core.sync();
    }
    this.lend();
    const unknown = () => model.managed && model.get(target) && model.active()?.id !== target;
    const anew = (givesBack || unknown()) && !this.hasMenuOpen(window);
    if (!anew && (await model.focusedOn(own))?.id === target) return;
    await this.moveTo(target, Boolean(anew));
    for (const patience = new Progress(MANAGER_MS); unknown() && !patience.expired; ) await patience.sleep(1);
  }

  /** Apps and window managers heed only the latest keyboard to enter or leave a window, so one may have to enter anew. */
  private async focus(connection: Connection, id: number, anew: boolean): Promise<void> {
    if (anew) connection.x.SetInputFocus(this.nowhere, REVERT_TO_PARENT);
    connection.x.SetInputFocus(id, REVERT_TO_PARENT);
    await connection.sync();
  }

  private async moveTo(id: number, anew: boolean): Promise<void> {
    const { own } = this.parts;
    if (id !== this.entered && this.entered === this.persons.id) {
      await this.focus(own, this.nowhere, false);
      await this.remind();
    }
    this.entered = id;
    await this.focus(own, id, anew);
  }

  /** The person's keyboard enters its window anew, if the app or the window manager may have lost track of it. */
  private async remind(): Promise<void> {
    const { model, core } = this.parts;
    const persons = await model.focusedOn(core);
    const forgotten = persons && (persons.id !== model.active()?.id || persons.id === this.entered);
    if (forgotten && !this.hasMenuOpen(persons)) await this.focus(core, persons.id, true);
  }

  private notice(event: Buffer): void {
    const [type, device, detail] = [event.readUInt16LE(8), event.readUInt16LE(10), event.readUInt32LE(16)];
    if (type < RAW_EVENT.keyPress || (device !== CORE.pointer && device !== CORE.keyboard)) return;
    this.untouched.clear();
    const click = type === RAW_EVENT.buttonPress && detail <= 3;
    const shortcut = type !== RAW_EVENT.buttonPress && this.parts.shortcutKeys.has(detail);
    if (click || shortcut) this.personChoseAt = performance.now();
    if (click) void this.queue(() => this.followClick());
    // The person's Alt+F4 must close the person's window.
    if (shortcut && type === RAW_EVENT.keyPress)
      void this.queue(async () => {
        if (this.parts.model.active()?.id !== this.persons.id) await this.remind();
      });
  }

  /** The window manager moves no focus to a window that it takes for the focused one already. */
  private async followClick(): Promise<void> {
    const { model, core } = this.parts;
    const at = await core.ask<{ rootX: number; rootY: number }>((done) => core.x.QueryPointer(core.root, done));
    const window = model.at({ x: at.rootX, y: at.rootY });
    if (!window || !takesKeys(window)) return;
    this.persons = { id: window.id, since: NEVER };
    this.lend();
    if (window.id === model.active()?.id && (await model.focusedOn(core))?.id !== window.id)
      await this.focus(core, window.id, false);
  }

  private lend(): void {
    const [agents, persons] = [this.history[0], this.persons.id].map((id) => this.parts.model.get(id ?? 0));
    this.parts.lending.to(agents?.pid === persons?.pid ? undefined : agents);
  }

  /** Leaving such a window, even for an instant, would close the menu. */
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
    const agents = model.get(this.history[0] ?? 0);
    for (const { id, pid, transientFor } of open.toReversed()) {
      if (this.seen.has(id)) continue;
      this.untouched.add(id);
      const sameApp =
        agents && pid === agents.pid && now - this.agentActedAt < AGENT_MS && this.agentActedAt > this.personChoseAt;
      if (model.get(transientFor ?? 0) ? transientFor !== agents?.id : !sameApp) continue;
      this.history.unshift(id);
      this.provokedAt = now;
    }
    this.seen = new Set(open.map(({ id }) => id));
    if (this.history.some((id) => !this.seen.has(id))) this.provokedAt = now;
    this.history = [...new Set(this.history)].filter((id) => this.seen.has(id));
    for (const id of this.untouched) if (!this.seen.has(id)) this.untouched.delete(id);
  }

  private async tend(): Promise<void> {
    const { model, own, core } = this.parts;
    const focused = await model.focusedOn(core);
    this.followWindows();
    const now = performance.now();
    const persons = model.get(this.persons.id ?? 0);
    let leftAgents = false;
    if (focused && focused.id !== persons?.id) {
      const provoked =
        now - this.provokedAt < CAUSE_MS && now - this.personChoseAt > CAUSE_MS && this.history.includes(focused.id);
      const stayed = now - this.persons.since > FLEETING_MS;
      if (provoked && stayed && persons && takesKeys(persons) && this.modalOver(persons) === persons) {
        await this.focus(core, persons.id, false);
        leftAgents = focused.id === this.history[0];
      } else this.persons = { id: focused.id, since: persons ? now : NEVER, displaced: persons?.id };
    }
    this.lend();
    const [agents] = this.history;
    if (agents && (leftAgents || (await model.focusedOn(own))?.id !== agents)) await this.moveTo(agents, leftAgents);
  }
}
