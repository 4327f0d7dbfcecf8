import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadEnvironment, withoutSettings } from '@reprise/daemon/config/environment';
import { readSettings, type Settings } from '@reprise/daemon/config/settings';
import { type Daemon, startDaemon } from '@reprise/daemon/daemon';
import { nestedLauncher } from '@reprise/daemon/features/desktops/desktop-source';
import { createLog } from '@reprise/daemon/system/log';
import { shellQuoted } from '../terminal/output.ts';

const READY_TIMEOUT_MS = 10_000;
const STOP_TIMEOUT_MS = 2800;
const NESTED_SIZE = { width: 1280, height: 800 };

export interface ServeOptions {
  virtual?: boolean;
  orVirtual?: boolean;
  nested?: boolean;
  screen?: { width: number; height: number };
  vnc?: boolean;
}

async function hasDesktop(env: NodeJS.ProcessEnv): Promise<boolean> {
  const { detectSession } = await import('@reprise/engine/desktop/session');
  const session = await detectSession(withoutSettings(env)).catch(() => undefined);
  return Boolean(session?.wayland ? !session.obstacle : session?.env.DISPLAY);
}

/** Waits for Redis and the desktop. If one is still down at the timeout, it resolves with the reason. */
async function untilReady({ fault }: Daemon): Promise<string | undefined> {
  for (const deadline = performance.now() + READY_TIMEOUT_MS; fault() && performance.now() < deadline; )
    await sleep(20);
  return fault();
}

function greet({ url, desktopName }: Daemon, { home, REPRISE_TOKEN }: Settings, fault: string | undefined): void {
  const token = REPRISE_TOKEN ? '$REPRISE_TOKEN' : `$(cat ${shellQuoted(join(home, 'token'))})`;
  console.log(`Reprise serves the desktop "${desktopName}" at ${url}, with API docs at ${url}/docs`);
  console.log(`  curl -H "Authorization: Bearer ${token}" ${url}/tasks`);
  if (fault) console.log(`It cannot take work yet, and keeps trying: ${fault}`);
}

export async function serve({ virtual, orVirtual, nested, screen, vnc }: ServeOptions): Promise<never> {
  const settings = readSettings(loadEnvironment());
  const log = createLog(settings.REPRISE_LOG_LEVEL);
  const signalled = new Promise<number>((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => resolve(0));
    process.on('uncaughtException', (err) => {
      log.fatal({ err }, 'the daemon failed');
      resolve(1);
    });
  });
  process.stdout.on('error', () => {});

  const useVirtual = virtual || (vnc && !orVirtual) || (orVirtual && !(await hasDesktop(settings.env)));
  const ownDesktop = nested ? { ...NESTED_SIZE, ...screen, nested } : useVirtual ? { ...screen, vnc } : undefined;
  const daemon = await startDaemon(settings, log, ownDesktop);
  void untilReady(daemon).then((fault) => {
    greet(daemon, settings, fault);
    if (nested) console.log(`Start apps in its window with: ${shellQuoted(nestedLauncher(settings.home))} COMMAND`);
    if (process.env.NOTIFY_SOCKET) {
      execFile('systemd-notify', ['--ready', `--status=Serving at ${daemon.url}`], (err) => {
        if (err) log.warn({ err }, 'could not tell systemd that the daemon is ready');
      });
    }
  });

  const code = await signalled;
  await Promise.race([daemon.stop(), sleep(STOP_TIMEOUT_MS)]);
  process.exit(code);
}
