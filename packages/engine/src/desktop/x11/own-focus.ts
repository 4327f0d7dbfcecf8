// A window manager knows of one focus only. This keeps a second keyboard's focus, and the person's where it was.
import { Progress } from '../../progress.ts';
import type { Connection } from './connection.ts';
import { CORE, type Devices } from './devices.ts';
import type { Lending } from './lending.ts';
import type { WindowModel } from './model.ts';
import type { WindowInfo } from './types.ts';

const GENERIC_EVENT = 35;
const RAW = { keyPress: 13, keyRelease: 14, buttonPress: 15 };
const NONE = 0;
const REVERT_TO_PARENT = 2;
/** A move of the focus this soon after the person's click or shortcut is the person's. */
const PERSON_MS = 1000;
/** A window that opens this soon after an action of the agent is the agent's. */
const AGENT_MS = 10_000;
const MANAGER_MS = 500;

const takesKeys = ({ kind, visible }: WindowInfo) =>
  visible && (kind === 'normal' || kind === 'dialog' || kind === 'desktop');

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
  private seen: Set<number>;
  private expected?: number;
  private persons?: number;
  private personActedAt = Number.NEGATIVE_INFINITY;
  private agentActedAt = Number.NEGATIVE_INFINITY;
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
    own.x.SetInputFocus(NONE, NONE);
    devices.listen(...Object.values(RAW));
    this.stops = [
      model.onChange(() => this.queue(() => this.tend())),
      own.onEvent((type, event) => type === GENERIC_EVENT && this.notice(event)),
    ];
    this.queue(() => this.tend());
  }

  /** Until the agent has chosen a window, its keys go where the person's do. */
  async focused(): Promise<WindowInfo | undefined> {
    const { model, core } = this.parts;
    await model.sync();
    await this.queue(() => this.tend());
    return model.get(this.history[0] ?? 0) ?? (this.agentActedAt < 0 ? model.focusedOn(core) : undefined);
  }

  /**
   * Gives the window the agent's keys, and waits until the window manager takes it for the focused one:
   * it then sends its shortcuts there, and does not answer a click on it by moving the person's focus.
   */
  async take(id: number): Promise<void> {
    const { model, own } = this.parts;
    await this.queue(async () => {
      await this.tend();
      this.agentActedAt = performance.now();
      const window = model.get(id);
      if (!window || !takesKeys(window)) return;
      const target = this.modalOver(window).id;
      this.history = [target, ...this.history.filter((it) => it !== target)];
      this.lend();
      const unknown = () => model.managed && model.get(target) && model.active()?.id !== target;
      if (unknown() && !this.hasMenuOpen(window)) own.x.SetInputFocus(NONE, NONE);
      else if ((await model.focusedOn(own))?.id === target) return;
      own.x.SetInputFocus(target, REVERT_TO_PARENT);
      await own.sync();
      for (const patience = new Progress(MANAGER_MS); unknown() && !patience.expired; ) await patience.sleep(1);
    });
  }

  /** The window is about to be restored for the agent. */
  expect(id: number): void {
    this.agentActedAt = performance.now();
    this.expected = id;
  }

  /** Leaves the window manager with the truth about the person's focus. */
  async close(): Promise<void> {
    const { model, own } = this.parts;
    await model.sync();
    await this.queue(() => this.tend());
    for (const stop of this.stops) stop();
    await this.tending;
    this.parts.lending.to(undefined);
    own.x.SetInputFocus(NONE, NONE);
    await own.sync();
    await this.remindManager();
  }

  private async remindManager(): Promise<void> {
    const { model, core } = this.parts;
    const persons = await model.focusedOn(core);
    if (!persons || persons.id === model.active()?.id || this.hasMenuOpen(persons)) return;
    core.x.SetInputFocus(NONE, NONE);
    core.x.SetInputFocus(persons.id, REVERT_TO_PARENT);
    await core.sync();
  }

  private queue(work: () => Promise<void>): Promise<void> {
    const done = this.tending.then(work);
    this.tending = done.catch(() => {});
    return done;
  }

  private notice(event: Buffer): void {
    const [type, device, detail] = [event.readUInt16LE(8), event.readUInt16LE(10), event.readUInt32LE(16)];
    const click = type === RAW.buttonPress && device === CORE.pointer && detail <= 3;
    const shortcut = type !== RAW.buttonPress && device === CORE.keyboard && this.parts.shortcutKeys.has(detail);
    if (click || shortcut) this.personActedAt = performance.now();
    if (click) void this.queue(() => this.followClick());
    // The person's Alt+F4 must close the person's window.
    if (shortcut && type === RAW.keyPress) void this.queue(() => this.remindManager());
  }

  /** The window manager moves no focus to a window that it takes for the focused one already. */
  private async followClick(): Promise<void> {
    const { model, core } = this.parts;
    const { rootX, rootY } = await core.ask<{ rootX: number; rootY: number }>((done) =>
      core.x.QueryPointer(core.root, done),
    );
    const window = model.at({ x: rootX, y: rootY });
    if (!window || !takesKeys(window)) return;
    this.persons = window.id;
    this.lend();
    if (window.id === model.active()?.id && (await model.focusedOn(core))?.id !== window.id) {
      core.x.SetInputFocus(window.id, REVERT_TO_PARENT);
    }
  }

  private lend(): void {
    const [agents, persons] = [this.history[0], this.persons].map((id) => this.parts.model.get(id ?? 0));
    this.parts.lending.to(agents?.pid === persons?.pid ? undefined : agents);
  }

  /** Leaving such a window, even for an instant, would close the menu. */
  private hasMenuOpen({ pid }: WindowInfo): boolean {
    return this.parts.model.all().some((it) => it.kind === 'popup' && it.pid === pid);
  }

  private modalOver(window: WindowInfo): WindowInfo {
    const dialog = this.parts.model
      .all()
      .find((it) => it.modal && it.visible && it.transientFor === window.id && it.id !== window.id);
    return dialog && dialog.id !== window.transientFor ? this.modalOver(dialog) : window;
  }

  private isAgents(window: WindowInfo, agents: WindowInfo | undefined): boolean {
    const { model } = this.parts;
    if (window.id === this.expected) return true;
    if (window.transientFor && model.get(window.transientFor)) return this.history.includes(window.transientFor);
    const now = performance.now();
    if (now - this.agentActedAt > AGENT_MS) return false;
    if (window.pid === agents?.pid) return true;
    return window.pid !== model.get(this.persons ?? 0)?.pid && this.agentActedAt > this.personActedAt;
  }

  private async tend(): Promise<void> {
    const { model, own, core } = this.parts;
    const focused = await model.focusedOn(core);
    const open = model.all().filter(takesKeys);
    const ids = new Set(open.map(({ id }) => id));
    const before = model.get(this.history[0] ?? 0);
    for (const window of open.toReversed()) {
      if (this.seen.has(window.id) || !this.isAgents(window, before)) continue;
      this.history.unshift(window.id);
    }
    this.seen = ids;
    // Where a closed window had no other before it, the keys go nowhere: the next one down may be the person's.
    this.history = [...new Set(this.history)].filter((id) => ids.has(id));

    const persons = open.find(({ id }) => id === this.persons);
    const now = performance.now();
    const agentsDoing =
      focused &&
      now - this.personActedAt > PERSON_MS &&
      now - this.agentActedAt < AGENT_MS &&
      this.history.includes(focused.id);
    const giveBack = persons && focused?.id !== persons.id && agentsDoing && this.modalOver(persons).id === persons.id;
    if (giveBack) core.x.SetInputFocus(persons.id, REVERT_TO_PARENT);
    else if (focused) this.persons = focused.id;
    await core.sync();

    this.lend();
    const [agents] = this.history;
    if (!agents) return;
    // An app takes the loss of any keyboard for the loss of the focus, until one enters anew.
    if (giveBack && focused.id === agents) own.x.SetInputFocus(NONE, NONE);
    else if ((await model.focusedOn(own))?.id === agents) return;
    own.x.SetInputFocus(agents, REVERT_TO_PARENT);
    await own.sync();
  }
}
