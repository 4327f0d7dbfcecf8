import { accessSync, constants } from 'node:fs';
import { UnreachableError } from '@reprise/client';
import { loadEnvironment, saveSetting, withoutSettings } from '@reprise/daemon/config/environment';
import { makeHome } from '@reprise/daemon/config/home';
import { readSettings, type Settings } from '@reprise/daemon/config/settings';
import { findRedisServer } from '@reprise/daemon/queue/private-redis';
import { probeRedis, sharedRedisAddress } from '@reprise/daemon/queue/redis';
import { accessibilityAdvice } from '@reprise/engine/desktop/apps/advice';
import { openDesktop } from '@reprise/engine/desktop/open';
import type { Desktop } from '@reprise/engine/desktop/ports/desktop';
import { detectSession } from '@reprise/engine/desktop/session';
import { messageOf } from '@reprise/engine/failure';
import Database from 'better-sqlite3';
import { connect } from '../connection.ts';
import { paint, printable } from '../terminal/output.ts';
import { ask } from '../terminal/prompt.ts';

const VERDICT_COLOURS = { ok: 'green', note: 'yellow', failed: 'red' } as const;
const VIRTUAL_HINT = '`reprise serve --virtual` works on a desktop of its own';

function printFinding(verdict: keyof typeof VERDICT_COLOURS, part: string, finding: string, remedy?: string): void {
  console.log(`${paint(VERDICT_COLOURS[verdict], verdict.padEnd(6))}  ${part.padEnd(13)}  ${printable(finding)}`);
  if (remedy) console.log(`${' '.repeat(23)}${printable(remedy)}`);
  if (verdict === 'failed') process.exitCode = 1;
}

/** Prints what `probe` returns or, if it throws, its error and the remedy. Resolves with whether it passed. */
async function check(part: string, remedy: string, probe: () => string | Promise<string>): Promise<boolean> {
  try {
    printFinding('ok', part, await probe());
    return true;
  } catch (error) {
    printFinding('failed', part, messageOf(error), remedy);
    return false;
  }
}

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
  await check('screen', 'Reprise needs a screen of 24-bit colour', async () => {
    const { box } = await display.screen.capture();
    return `${box.width}x${box.height}`;
  });
  await check('input', 'Start the X server with its XTEST and RECORD extensions', async () => {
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

async function checkSession(settings: Settings): Promise<void> {
  let desktop: Desktop;
  try {
    const { env, wayland, source } = await detectSession(withoutSettings(settings.env), { virtual: true });
    if (wayland) {
      return printFinding(
        'failed',
        'display',
        'this is a Wayland session, and Reprise works on X11',
        `Choose an X11 (Xorg) session at login; or ${VIRTUAL_HINT}`,
      );
    }
    desktop = await openDesktop(env);
    printFinding(
      'ok',
      'display',
      `${env.DISPLAY} (${source})${env.XAUTHORITY ? `, with the authority ${env.XAUTHORITY}` : ''}`,
    );
  } catch (error) {
    return printFinding(
      'failed',
      'display',
      messageOf(error),
      `Log in to an X11 session, or set DISPLAY and XAUTHORITY; or ${VIRTUAL_HINT}`,
    );
  }
  await checkDesktop(desktop).finally(() => desktop.close());
}

function checkRedis({ env, REPRISE_REDIS_URL: url, REPRISE_REDIS_CA: caFile }: Settings): Promise<boolean> {
  if (url) {
    return check('Redis', 'Start that server, or mend REPRISE_REDIS_URL and REPRISE_REDIS_CA', async () => {
      await probeRedis(sharedRedisAddress(url, caFile));
      return `the fleet's answers at ${new URL(url).host}`;
    });
  }
  return check('Redis', 'Install the package redis-server, or set REPRISE_REDIS_URL', () => {
    const found = findRedisServer(env);
    if (!found) throw new Error('redis-server is not installed');
    return found;
  });
}

/** Its add-on is missing where npm ran no install script, and does not load in another release of Node. */
function checkSqlite(): Promise<boolean> {
  const remedy =
    'Install Reprise again with this Node. npm 12 needs --allow-scripts=better-sqlite3: see docs/install.md';
  return check('SQLite', remedy, () => {
    try {
      new Database(':memory:').close();
    } catch (error) {
      throw new Error(`its add-on does not load: ${messageOf(error).split('\n')[0]}`);
    }
    return `its add-on loads in Node ${process.versions.node}`;
  });
}

async function checkClaudeKey({ env, home }: Settings, mayAsk: boolean): Promise<void> {
  if (env.ANTHROPIC_API_KEY) return printFinding('ok', 'Claude', 'a key is set');
  const question = 'An Anthropic API key lets Claude tidy and heal tasks. Paste one to store it, or press Enter: ';
  const key = mayAsk && (await ask(question, { hidden: true }))?.trim();
  if (!key) return printFinding('note', 'Claude', 'no key is set; all else works without one');
  if (!/^sk-[\w-]+$/.test(key))
    return printFinding('failed', 'Claude', 'that is no API key, so it was not stored', 'A key starts with sk-');
  saveSetting(home, 'ANTHROPIC_API_KEY', key);
  printFinding('ok', 'Claude', `the key is stored in ${home}/env; a running daemon reads it when it is restarted`);
}

async function checkDaemon(): Promise<void> {
  const { client, url } = connect();
  try {
    const { desktop } = await client.daemon.about();
    const { down } = await client.daemon.health();
    if (down) printFinding('failed', 'daemon', `at ${url} takes no work: ${Object.values(down).join('; ')}`);
    else printFinding('ok', 'daemon', `serves "${desktop}" at ${url}`);
  } catch (error) {
    if (!(error instanceof UnreachableError)) return printFinding('failed', 'daemon', messageOf(error));
    printFinding(
      'note',
      'daemon',
      'is not running',
      'Start it with `reprise serve`, or for good with `reprise service install`',
    );
  }
}

export async function setup({ yes }: { yes?: boolean }): Promise<void> {
  const settings = readSettings(loadEnvironment());
  await checkSession(settings);
  const writable = await check('home', 'Set REPRISE_HOME to a folder that you can write to', () => {
    makeHome(settings.home);
    accessSync(settings.home, constants.W_OK);
    return settings.home;
  });
  await checkSqlite();
  await checkRedis(settings);
  await checkClaudeKey(settings, writable && !yes);
  await checkDaemon();
}
