// Tells Reprise of the windows and monitors whenever they change.
import Clutter from 'gi://Clutter';
import GLib from 'gi://GLib';
import type Meta from 'gi://Meta';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import { Cleanup } from './cleanup.ts';
import { tapEvents } from './event-tap.ts';
import { isCovered } from './lock.ts';
import type { SeenEvent, ShellState } from './protocol.ts';
import { MODAL_PART_ID, shellIsModal, shellParts } from './shell-parts.ts';
import { now } from './time.ts';
import { boxOf, describeWindow, openWindows, windowActorAt } from './windows.ts';

const WINDOW_SIGNALS = [
  'position-changed',
  'size-changed',
  'shown',
  'workspace-changed',
  'notify::title',
  'notify::wm-class',
  'notify::window-type',
  'notify::minimized',
  'notify::is-alive',
];

/** Toolkits show a tooltip only after the pointer has rested for half a second or more. */
const MIN_HOVER_MS = 400;

function readState(openedByHover: WeakSet<Meta.Window>): Omit<ShellState, 'time'> {
  const screen = { x: 0, y: 0, width: global.screen_width, height: global.screen_height };
  const monitors = Main.layoutManager.monitors.map(boxOf);
  if (isCovered()) return { screen, monitors, parts: [], windows: [] };
  return {
    screen,
    monitors,
    parts: shellParts(screen),
    windows: openWindows()
      .map((window) => describeWindow(window, openedByHover.has(window)))
      .reverse(),
    focus: shellIsModal() ? MODAL_PART_ID : global.display.focus_window?.get_stable_sequence(),
  };
}

export class StateReporter {
  readonly #cleanup = new Cleanup();
  readonly #windowSignals = new Map<Meta.Window, Cleanup>();
  readonly #openedByHover = new WeakSet<Meta.Window>();
  #lastInput = { pressedAt: 0, movedSince: false };
  #reported = '';
  #changedAt?: number;
  #idleSource?: number;

  constructor(private readonly report: (state: ShellState) => void) {
    const changed = () => this.#changed();
    for (const signal of ['restacked', 'notify::focus-window']) this.#cleanup.connect(global.display, signal, changed);
    for (const signal of ['showing', 'hidden']) this.#cleanup.connect(Main.overview, signal, changed);
    this.#cleanup.connect(global.stage, 'notify::is-grabbed', changed);
    this.#cleanup.connect(global.workspace_manager, 'active-workspace-changed', changed);
    this.#cleanup.connect(Main.layoutManager, 'monitors-changed', changed);
    this.#cleanup.connect(Main.sessionMode, 'updated', changed);
    this.#cleanup.connect(global.display, 'window-created', (_: unknown, window: Meta.Window) => {
      const { pressedAt, movedSince } = this.#lastInput;
      if (movedSince && now() - pressedAt > MIN_HOVER_MS) this.#openedByHover.add(window);
      this.#follow(window);
    });
    this.#cleanup.add(
      tapEvents((event) => {
        if (event.type() === Clutter.EventType.MOTION) this.#lastInput.movedSince = true;
        else this.#lastInput = { pressedAt: now(), movedSince: false };
      }),
    );
    for (const window of openWindows()) this.#follow(window);
  }

  /** Reports the state now, if it has changed. That also catches what no signal tells of, such as a notification. */
  flush({ evenIfUnchanged = false } = {}): void {
    const time = this.#changedAt ?? now();
    this.#changedAt = undefined;
    const state = readState(this.#openedByHover);
    const text = JSON.stringify(state);
    if (text === this.#reported && !evenIfUnchanged) return;
    this.#reported = text;
    this.report({ ...state, time });
  }

  /** Lets the state go out ahead of a recorded event, so that Reprise knows what the event was aimed at. */
  flushBefore(event: SeenEvent): void {
    if (this.#entersHoverWindow(event)) {
      // Reprise looks up the state by the event's time, which has already passed.
      this.#changedAt = event.time - 1;
      this.flush();
    } else if (event.type !== 'motion') this.flush();
  }

  close(): void {
    if (this.#idleSource) GLib.source_remove(this.#idleSource);
    for (const signals of this.#windowSignals.values()) signals.run();
    this.#cleanup.run();
  }

  /** A menu that comes late opens just as a tooltip does. But what has the pointer gets the click, and so is a menu. */
  #entersHoverWindow({ type, point, byAgent }: SeenEvent): boolean {
    // Reprise aimed its own movement at what lies beneath, and must go on finding that covered.
    if (type === 'key' || type === 'text' || (type === 'motion' && byAgent)) return false;
    if (!openWindows().some((it) => this.#openedByHover.has(it) && it.get_transient_for())) return false;
    const window = windowActorAt(point)?.get_meta_window();
    return window ? this.#openedByHover.delete(window) : false;
  }

  #follow(window: Meta.Window): void {
    const signals = new Cleanup();
    this.#windowSignals.set(window, signals);
    for (const signal of WINDOW_SIGNALS) signals.connect(window, signal, () => this.#changed());
    signals.connect(window, 'unmanaged', () => {
      this.#windowSignals.delete(window);
      signals.run();
      this.#changed();
    });
  }

  /** One action fires many signals, with half-changed windows in between, so the state is read once they are over. */
  #changed(): void {
    this.#changedAt = now();
    this.#idleSource ??= GLib.idle_add(GLib.PRIORITY_DEFAULT, () => {
      this.#idleSource = undefined;
      this.flush();
      return GLib.SOURCE_REMOVE;
    });
  }
}
