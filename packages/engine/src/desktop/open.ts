// The only place that names a back end.

import { systemClock } from '../clock.ts';
import { localApps } from './apps/local-apps.ts';
import { AtspiAccessibility } from './atspi/accessibility.ts';
import { CdpBrowser } from './cdp/browsers.ts';
import { openGnomeDisplay } from './gnome/display.ts';
import type { Desktop } from './ports/desktop.ts';
import { desktopVariables } from './settings.ts';
import { openDisplay } from './x11/display.ts';
import { recoverX11Input } from './x11/input/recover.ts';

const NOT_FOR_APPS = /^(REPRISE_|ANTHROPIC_|NOTIFY_SOCKET$|NODE_CHANNEL_|WATCHDOG_|CREDENTIALS_DIRECTORY$)/;

/** `env` is that of `detectSession`, which has `WAYLAND_DISPLAY` only if the desktop is a Wayland one. */
export async function openDesktop(env: NodeJS.ProcessEnv): Promise<Desktop> {
  const x11 = env.WAYLAND_DISPLAY ? undefined : await openDisplay(env);
  const display = x11 ?? (await openGnomeDisplay(env));
  const accessibility = new AtspiAccessibility(env, display.windows, x11?.accessibilityBus);
  const browser = new CdpBrowser();
  const appEnv = Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_FOR_APPS.test(name)));
  void display.lost.then(() => Promise.allSettled([browser.close()]));
  return {
    env: appEnv,
    settings: desktopVariables(env),
    display,
    accessibility,
    browser,
    apps: localApps(appEnv),
    clock: systemClock,
    lost: display.lost,
    async close() {
      await accessibility.close();
      await display.close();
    },
  };
}

/** Undoes what a dead Reprise process left on the desktop, such as held keys. What a living one holds is left alone. */
export async function recoverInput(env: NodeJS.ProcessEnv): Promise<void> {
  // On GNOME the extension does this itself, as soon as a connection ends.
  if (!env.WAYLAND_DISPLAY) await recoverX11Input(env);
}
