// What Reprise and the extension say to each other, as one JSON object to a line. Positions are the Shell's logical
// pixels, and times are milliseconds of the system's monotonic clock.

/** Raised whenever a change here would confuse an extension that a session loaded before an upgrade. */
export const PROTOCOL_VERSION = 1;

/** The folder in `XDG_RUNTIME_DIR` that holds the files `socket` and `token`. */
export const folderName = (waylandDisplay: string): string => `reprise-shell-${waylandDisplay.replace(/.*\//, '')}`;

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface ShellWindow {
  id: number;
  /** The name of its `Meta.WindowType`, such as `NORMAL` or `DROPDOWN_MENU`. */
  type: string;
  title: string;
  class: string;
  instance: string;
  pid?: number;
  parent?: number;
  visible: boolean;
  /**
   * It opened after the pointer had moved, and not soon after a key or a button. That is taken back once a recording
   * has seen the pointer inside it.
   */
  openedByHover: boolean;
  /** The Shell has given up waiting for its app to answer. */
  frozen: boolean;
  /** What a person sees of it, without shadows. */
  frame: Box;
  /** What its app draws, with shadows. */
  surface: Box;
  /** Its id on Xwayland, unless it is a Wayland window. */
  xid?: number;
}

/** A part of the Shell itself that lies over the windows and takes clicks. */
export interface ShellPart {
  id: number;
  name: string;
  box: Box;
}

export interface ShellState {
  /** When it came to be so. */
  time: number;
  screen: Box;
  monitors: Box[];
  /** The topmost first. */
  parts: ShellPart[];
  windows: ShellWindow[];
  /** The window or part that gets the keys. */
  focus?: number;
}

export type SentEvent =
  | ({ type: 'move' } & Point)
  | { type: 'button'; button: number; down: boolean }
  | { type: 'wheel'; direction: 'up' | 'down' | 'left' | 'right' }
  | { type: 'key'; keysym: number; down: boolean };

/** `modifiers` is a mask of `Clutter.ModifierType`. `byAgent` marks what another connection of Reprise sent. */
export type SeenEvent = { time: number; point: Point; modifiers: number; byAgent: boolean } & (
  | { type: 'motion' }
  | Extract<SentEvent, { type: 'button' | 'wheel' }>
  | { type: 'key'; keysym: number; keycode: number; down: boolean }
  /** What an input method produced. `unfinished` text would be kept if the caret left now. */
  | { type: 'text'; text: string; unfinished: boolean }
);

export interface KeyboardState {
  /** The person's input source, such as `xkb:de` or `ibus:hangul`. */
  source: string;
  capsLock: boolean;
  /** Shift, Control, Alt, AltGr or Super is down. */
  modifierHeld: boolean;
}

/** What an app needs to start in the session. The Shell sets some of them itself, so /proc does not show them. */
export const SESSION_VARIABLES = ['WAYLAND_DISPLAY', 'DISPLAY', 'XAUTHORITY', 'DBUS_SESSION_BUS_ADDRESS'];

export interface Greeting {
  shellVersion: string;
  doubleClickMs: number;
  /** Those of `SESSION_VARIABLES` that the Shell has. */
  variables: Record<string, string>;
}

/** Everything that the extension can be asked. The first request of a connection must be `hello`. */
export interface Methods {
  hello(request: { token: string; version: number }): Greeting;
  /** Its answer comes after the notices of all that has happened so far. */
  sync(): void;
  /** Wakes a screen that is only blank, and says whether it is locked. */
  wakeUnlessLocked(): { locked: boolean };

  activate(request: { id: number }): void;
  raise(request: { id: number }): void;
  minimize(request: { id: number }): void;
  maximize(request: { id: number }): void;
  /** Asks its app to close it. */
  close(request: { id: number }): void;
  move(request: { id: number; to: Point }): void;
  /** The window that would get a press at the point, and whether an animation has it out of its place. */
  windowAt(point: Point): { id?: number; animating: boolean };

  /** A PNG in base64, with one pixel for each logical pixel. */
  screenshot(box: Box): string;
  reportPaints(request: { on: boolean }): void;

  pointer(): Point;
  keyboard(): KeyboardState;
  /** Whether this connection now has the pointer and keyboard, which one connection has at a time. */
  takeInput(): boolean;
  /** Also cancels a drag, releases what is held, and restores the layout. The end of the connection does the same. */
  releaseInput(): void;
  /** Whether every event passed through the Shell, with no gap longer than `timeoutMs`. */
  send(request: { events: SentEvent[]; timeoutMs: number }): boolean;
  /** Switches to the US layout without Caps Lock, with these keysyms on these XKB keys, and to this ibus engine. */
  useLayout(request: { keys: Record<string, number>; engine?: string }): void;
  restoreLayout(): void;

  /** While it is on, the connection gets `input` notices, and the panel says so. */
  record(request: { on: boolean }): void;
  isRecording(): boolean;
  sayOnSign(request: { detail: string }): void;
  /** Keeps chords such as `<Control>F7` from the apps. Says of each whether it was free. */
  grabHotkeys(request: { accelerators: string[] }): boolean[];
  /** The end of the connection does the same. */
  releaseHotkeys(): void;
  /** While it is on, the connection gets `intervened` notices. */
  watchPerson(request: { on: boolean }): void;
}

export type Method = keyof Methods;

export type Notice =
  | { notice: 'state'; state: ShellState }
  | { notice: 'painted'; box: Box }
  | { notice: 'copied'; time: number }
  | { notice: 'input'; event: SeenEvent }
  /** The person pressed a key or a button, or scrolled. It says nothing of which, or where. */
  | { notice: 'intervened' };

export type ErrorCode = 'locked' | 'refused' | 'outdated' | 'failed';

export type Reply = { id: number; result?: unknown; error?: { code: ErrorCode; message: string } };

/** An error that is passed to Reprise with its code. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
