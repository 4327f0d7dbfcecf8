import { accessibilityAdvice } from '@reprise/engine/desktop/apps/advice';
import { openDesktop } from '@reprise/engine/desktop/open';
import type { Desktop } from '@reprise/engine/desktop/ports/desktop';
import { detectSession } from '@reprise/engine/desktop/session';
import { messageOf } from '@reprise/engine/failure';
import { type Consent, setUpExtension } from './extension.ts';
import { check, OWN_DESKTOP_HINT, printFinding } from './findings.ts';

async function checkApps({ display, accessibility }: Desktop): Promise<void> {
  const windows = display.windows.all().filter(({ kind }) => kind === 'normal');
  const apps = [...new Map(windows.map((window) => [window.pid ?? window.id, window])).values()];
  const seen = await Promise.all(apps.map((window) => accessibility.sees(window)));
  const unseen = apps.filter((_, i) => !seen[i]);
  if (!unseen.length) return printFinding('ok', 'apps', `${apps.length} open, and none needs a restart`);
  for (const window of unseen) {
    printFinding(
      'note',
      'apps',
      `${window.class} ("${window.title}") shows no accessibility tree`,
      accessibilityAdvice(window),
    );
  }
}

async function checkDesktop(desktop: Desktop): Promise<void> {
  const { display, accessibility, env } = desktop;
  const inputRemedy = env.WAYLAND_DISPLAY
    ? OWN_DESKTOP_HINT
    : 'Start the X server with its XTEST and RECORD extensions';
  await check('screen', 'Reprise needs a screen of 24-bit colour', async () => {
    const { box } = await display.screen.capture();
    return `${box.width}x${box.height}`;
  });
  await check('input', inputRemedy, async () => {
    await (await display.watchInput(() => {})).close();
    await (await display.openInput()).close();
    return 'can be recorded and sent';
  });
  if (env.DBUS_SESSION_BUS_ADDRESS) printFinding('ok', 'session bus', env.DBUS_SESSION_BUS_ADDRESS);
  else
    printFinding(
      'note',
      'session bus',
      'none was found',
      'Start the session with dbus-run-session, or set DBUS_SESSION_BUS_ADDRESS',
    );
  const accessible = await check('accessibility', 'Install the package at-spi2-core, then log in again', async () => {
    await accessibility.enable();
    if (!(await accessibility.available())) throw new Error('its bus does not answer');
    return 'is on';
  });
  if (accessible) await checkApps(desktop);
}

export async function checkSession(given: NodeJS.ProcessEnv, consent: Consent): Promise<void> {
  let desktop: Desktop;
  try {
    const found = await detectSession(given, { virtual: true });
    if (found.wayland && !(await setUpExtension(found, consent))) return;
    // An extension that was only switched off starts at once, and then tells of the session's variables.
    const { env, source } = found.obstacle ? await detectSession(given) : found;
    desktop = await openDesktop(env);
    const authority = env.XAUTHORITY && !found.wayland ? `, with the authority ${env.XAUTHORITY}` : '';
    printFinding('ok', 'display', `${env.WAYLAND_DISPLAY ?? env.DISPLAY} (${source})${authority}`);
  } catch (error) {
    const remedy =
      'Log in to a desktop, or set DISPLAY and XAUTHORITY; or `reprise serve --virtual` works on one of its own';
    return printFinding('failed', 'display', messageOf(error), remedy);
  }
  await checkDesktop(desktop).finally(() => desktop.close());
}
