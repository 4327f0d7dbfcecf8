import { Accessibility } from './atspi/accessibility.ts';
import type { Display } from './ports/display.ts';
import { openDisplay } from './x11/display.ts';

/** One connected desktop. */
export interface Desktop {
  /** The session's variables, which the apps that Reprise starts inherit. None of Reprise's own is among them. */
  readonly env: NodeJS.ProcessEnv;
  readonly display: Display;
  readonly accessibility: Accessibility;
  /** Resolves when the X server has gone. Open a new desktop then. */
  readonly lost: Promise<void>;
  close(): Promise<void>;
}

const NOT_FOR_APPS = /^(REPRISE_|ANTHROPIC_|NOTIFY_SOCKET$|NODE_CHANNEL_|WATCHDOG_|CREDENTIALS_DIRECTORY$)/;

export async function openDesktop(env: NodeJS.ProcessEnv): Promise<Desktop> {
  const display = await openDisplay(env);
  const accessibility = new Accessibility(display, env);
  return {
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_FOR_APPS.test(name))),
    display,
    accessibility,
    lost: display.lost,
    async close() {
      await accessibility.close();
      await display.close();
    },
  };
}
