import type { Clock } from '../../clock.ts';
import type { Accessibility } from './accessibility.ts';
import type { Apps } from './apps.ts';
import type { Browser } from './browser.ts';
import type { Display } from './display.ts';

/** One connected desktop. The engine knows nothing of a desktop but these ports. */
export interface Desktop {
  /** The session's variables, which the apps that Reprise starts inherit. None of Reprise's own is among them. */
  readonly env: NodeJS.ProcessEnv;
  /** Reprise's own settings for this desktop, as they were written. */
  readonly settings?: NodeJS.ProcessEnv;
  readonly display: Display;
  readonly accessibility: Accessibility;
  readonly browser: Browser;
  readonly apps: Apps;
  readonly clock: Clock;
  /** Resolves when the display has gone. Open a new desktop then. */
  readonly lost: Promise<void>;
  close(): Promise<void>;
}
