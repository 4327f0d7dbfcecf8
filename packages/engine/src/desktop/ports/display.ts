// The windows, screen and input of a desktop. All positions are screen pixels.

import type { Box, Button, Direction, Modifier, Point } from '@reprise/schema';
import type { Observation } from '../../observation.ts';
import type { Pixels } from '../../pixels.ts';
import type { Progress } from '../../progress.ts';

export type Unsubscribe = () => void;

/** An immutable snapshot of a top-level window. */
export interface WindowInfo {
  id: number;
  /**
   * `popup` is a menu or list. `tooltip` covers drag icons and notifications too. `dock` is a part of the desktop's
   * shell.
   */
  kind: 'normal' | 'dialog' | 'desktop' | 'dock' | 'popup' | 'tooltip';
  title: string;
  class: string;
  instance: string;
  pid?: number;
  transientFor?: number;
  modal: boolean;
  /** Neither minimized nor on another workspace. */
  visible: boolean;
  /** The client area. */
  box: Box;
  /** With the window manager's frame. */
  frame: Box;
  /**
   * All that its app draws, shadows included. It is given only where the app is not told where its window is, and so
   * reports positions relative to the window.
   */
  surface?: Box;
}

/** A model of the top-level windows that is kept current. Reprise's own markers are not in it. */
export interface Windows {
  /** The windows, with the popups and tooltips that are showing, the topmost first. */
  all(): WindowInfo[];
  get(id: number): WindowInfo | undefined;
  /** The window manager's active window. */
  active(): WindowInfo | undefined;
  /**
   * When the last change happened, by the desktop's clock, and when the active window became that, as an input event's
   * `time`.
   */
  since(): { asOf: number; activeSince: number };
  /** The topmost visible window whose frame holds the point, tooltips aside. */
  at(point: Point): WindowInfo | undefined;
  /** Resolves when the model holds all that the display had done at the time of the call. */
  sync(): Promise<void>;
  onChange(listener: () => void): Unsubscribe;
  /** Asks for the window to be restored, raised and made active. */
  activate(id: number): Promise<void>;
  /** Raises it and leaves the focus alone. */
  raise(id: number): Promise<void>;
  move(id: number, to: Point): Promise<void>;
  maximize(id: number): Promise<void>;
  /** Asks its app to close it, as the button in its title bar does. */
  close(id: number): Promise<void>;
  /** Asks for the windows of all apps to be hidden. */
  showDesktop(): Promise<void>;
  /**
   * Waits until the app has taken all earlier input. `unsupported` says that it could not be asked, but looked idle.
   */
  ping(progress: Progress, id: number): Promise<'answered' | 'unsupported' | 'silent'>;
}

export interface Screen {
  /** All monitors together. */
  box(): Box;
  monitors(): Promise<Box[]>;
  /** The part of `box` that is on the screen; all of the screen by default. Markers are left out unless asked for. */
  capture(box?: Box, options?: { markers?: boolean }): Promise<Pixels>;
  /** Every repainted rectangle, but for markers. It costs nothing while nobody listens. */
  onDamage(listener: (box: Box) => void): Unsubscribe;
  /** What locks the screen, if anything does. */
  lockedBy(): Promise<Observation<string>>;
}

export interface PressOptions {
  button?: Button;
  modifiers?: Modifier[];
}

export interface TypeOptions {
  /** The window that is to get the keys. Its app is pinged before each change of the keymap, and at the end. */
  window: number;
  /** Awaited before each batch of keys; it stops the typing by throwing. */
  guard?: () => Promise<void>;
}

/** A pointer and a keyboard. Each call resolves once the display has processed its input. */
export interface Input {
  readonly pointer: 'shared' | 'own';
  position(): Promise<Point>;
  /** The managed window that would get this keyboard's keys. */
  focused(): Promise<WindowInfo | undefined>;
  /** Shared: activates the window. Own: raises it, and gives it this keyboard's focus only. */
  focus(id: number): Promise<void>;
  move(to: Point): Promise<void>;
  /** Never merges with the previous click into a double click. */
  click(progress: Progress, at: Point, options?: PressOptions & { count?: number }): Promise<void>;
  button(button: Button, down: boolean): Promise<void>;
  /** Paced so that toolkits begin a drag and accept the drop. */
  drag(progress: Progress, from: Point, to: Point, options?: PressOptions): Promise<void>;
  scroll(at: Point, direction: Direction, amount: number, modifiers?: Modifier[]): Promise<void>;
  /** One chord such as `ctrl+s`, on any layout. */
  press(progress: Progress, keys: string, options: TypeOptions & { count?: number; holdMs?: number }): Promise<void>;
  /** Any Unicode text, whatever the layout, group, locks and input method. `\n` is Return and `\t` is Tab. */
  type(progress: Progress, text: string, options: TypeOptions): Promise<void>;
  /** Puts an own pointer's marker at rest on its point, for a screenshot. */
  landMarker(): Promise<void>;
  /** Lets go of all that is held, and restores the keymap, locks and input method. Safe to call twice. */
  close(): Promise<void>;
}

/** One decoded event. `time` is in ms, by the display's own clock. Modifier and lock keys alone are not reported. */
export type InputEvent = { time: number; point: Point; modifiers: Modifier[] } & (
  | { type: 'motion' }
  | { type: 'button'; button: Button; down: boolean }
  | { type: 'wheel'; direction: Direction }
  /** What a key, a dead-key or Compose sequence, or an input method produced. */
  | { type: 'text'; text: string }
  /** A hotkey, or a key that makes no text: `ctrl+s`, `Return`, `shift+Tab`, `BackSpace`, `super` tapped alone. */
  | { type: 'key'; keys: string }
);

export type InputSource = 'anyone' | 'agents';

/** The person pressed a key or a button, or scrolled. */
export interface Intervention {
  /** It was a key that stops a run. Only a back end that has own pointers needs to tell this. */
  stopKey: boolean;
}

export interface InputWatch {
  /** Resolves after every earlier event was delivered. */
  close(): Promise<void>;
}

export interface InputOptions {
  pointer?: 'shared' | 'own';
  /** Shown on an own pointer's marker. */
  name?: string;
  waitMs?: number;
}

export interface SignWords {
  title: string;
  detail: string;
  /** Input is being recorded. */
  isLive: boolean;
}

/** A small sign above all windows. It is in no capture, and takes no click. */
export interface Sign {
  /** The hotkeys that another program holds already. */
  readonly takenKeys: string[];
  say(words: SignWords): void;
  /** Where the person's pointer is. */
  pointer(): Promise<Point>;
  close(): Promise<void>;
}

/** What a back end can do beyond what all of them can. */
export interface Capabilities {
  /** It may be able to give a run or an agent a pointer and keyboard of its own, beside the person's. */
  ownPointer: boolean;
}

export interface Display {
  readonly capabilities: Capabilities;
  readonly windows: Windows;
  readonly screen: Screen;
  /** Resolves when the connection ends. Pending and later calls then reject with `desktop_unavailable`. */
  readonly lost: Promise<void>;
  /** How often something was copied to the clipboard since the display was opened: so far, or before an input event's `time`. */
  copies(before?: number): number;
  /** Added to an input event's `time`, it gives the event's time by the desktop's clock. */
  clockOffset(): Promise<number>;
  /**
   * An `own` input that cannot be had rejects with `pointer_unavailable`. So does a `shared` one while another, in any
   * process, stays open for `waitMs` (10 s by default).
   */
  openInput(options?: InputOptions): Promise<Input>;
  /**
   * Resolves once events are being captured. Input sent through this display is left out. `from: 'agents'` leaves out
   * all but that of agents.
   */
  watchInput(listener: (event: InputEvent) => void, options?: { from?: InputSource }): Promise<InputWatch>;
  /** Resolves once the person's input is being watched. It learns less than `watchInput`, so it is no recording. */
  watchPerson(listener: (intervention: Intervention) => void): Promise<InputWatch>;
  /** While the sign shows, no app gets the hotkeys, but `watchInput` does. A back end may have no sign. */
  showSign?(hotkeys: string[]): Promise<Sign>;
  /** Whether some process is watching the input of agents, as a recording does. */
  recorded(): Promise<boolean>;
  close(): Promise<void>;
}
