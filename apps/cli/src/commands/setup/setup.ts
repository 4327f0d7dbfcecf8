import { accessSync, constants } from 'node:fs';
import { UnreachableError } from '@reprise/client';
import { loadEnvironment, saveSetting, withoutSettings } from '@reprise/daemon/config/environment';
import { makeHome } from '@reprise/daemon/config/home';
import { readSettings, type Settings } from '@reprise/daemon/config/settings';
import { findRedisServer } from '@reprise/daemon/queue/private-redis';
import { probeRedis, sharedRedisAddress } from '@reprise/daemon/queue/redis';
import { messageOf } from '@reprise/engine/failure';
import Database from 'better-sqlite3';
import { connect } from '../../connection.ts';
import { ask } from '../../terminal/prompt.ts';
import { checkSession } from './desktop.ts';
import { check, printFinding } from './findings.ts';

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

export async function setup({ yes, extension }: { yes?: boolean; extension?: boolean }): Promise<void> {
  const settings = readSettings(loadEnvironment());
  await checkSession(withoutSettings(settings.env), extension ? 'given' : yes ? 'withheld' : 'ask');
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
