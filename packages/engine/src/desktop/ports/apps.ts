// The programs behind the windows.
import type { WindowInfo } from './display.ts';

export interface LaunchRequest {
  app: string;
  class?: string;
  /** Absent for an app that was never recorded. */
  args?: string[];
  cwd?: string;
  /** The page, file or folder to open. */
  open?: string;
}

export interface StartedApp {
  readonly pid?: number;
  /** `null` while it runs. */
  readonly exitCode: number | null;
  /** The signal that ended it, if one did. */
  readonly signalCode: string | null;
  /** The last lines of its standard error. */
  errorOutput(): string;
}

/** A program that Reprise started, with all that this has started in turn. */
export interface ProcessFamily {
  includes(pid: number): boolean;
  /** Ends one of its processes. Without `force`, that may still tidy up. */
  end(pid: number, force: boolean): void;
}

export interface TerminalSession {
  tty: string;
  cwd?: string;
  /** The program that the keys go to. */
  program: string;
  /** A shell has the keys and waits for them. */
  idle: boolean;
}

export interface Apps {
  /** Starts an app that outlives Reprise, with accessibility on. */
  launch(request: LaunchRequest): Promise<StartedApp>;
  /** For the process of a `StartedApp` or a script, which leads a session of its own. */
  familyOf(pid: number): ProcessFamily;
  /** How to start the window's app again. The command is empty where its process cannot be seen. */
  commandOf(window: WindowInfo): { command: string[]; cwd?: string };
  /** A test of whether a window belongs to an app, which is named as in a `window` step. */
  matcherFor(app: string): (window: WindowInfo) => boolean;
  /** The sessions that a window's app runs on terminals of its own, the last one used first. Tabs make several. */
  terminalSessions(window: WindowInfo): TerminalSession[];
  /** What the terminal's driver does with typed keys. Line editors turn the echo off too, but also stop reading by lines. */
  terminalMode(session: TerminalSession): Promise<{ echoes: boolean; readsLines: boolean }>;
}
