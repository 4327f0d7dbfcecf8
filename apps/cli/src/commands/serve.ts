import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadEnvironment, withoutSettings } from '@reprise/daemon/config/environment';
import { readSettings, type Settings } from '@reprise/daemon/config/settings';
import { type Daemon, startDaemon } from '@reprise/daemon/daemon';
import type { Screen } from '@reprise/daemon/features/desktops/desktop-source';
import { createLog } from '@reprise/daemon/system/log';
import { shellQuoted } from '../terminal/output.ts';

const READY_MS = 10_000;
const STOP_MS = 2800;

export interface ServeOptions {
  virtual?: boolean;
  orVirtual?: boolean;
  screen?: Screen;
  vnc?: boolean;
}

async function hasDesktop(env: NodeJS.ProcessEnv): Promise<boolean> {
  const { detectSession } = await import('@reprise/engine/desktop/session');
  const session = await detectSession(withoutSettings(env)).catch(() => undefined);
  return Boolean(session?.env.DISPLAY && !session.wayland);
}

/** Resolves with what is still down when the wait is over. */
async function untilReady({ services: { bus, worker } }: Daemon): Promise<string | undefined> {
  const fault = () => bus.fault ?? worker.fault;
  for (const deadline = performance.now() + READY_MS; fault() && performance.now() < deadline; ) await sleep(20);
  return fault();
}

function greet({ url, services }: Daemon, { home, REPRISE_TOKEN }: Settings, fault: string | undefined): void {
  const token = REPRISE_TOKEN ? '$REPRISE_TOKEN' : `$(cat ${shellQuoted(join(home, 'token'))})`;
  console.log(`Reprise serves the desktop "${services.fleet.self.name}" at ${url}, with API docs at ${url}/docs`);
  console.log(`  curl -H "Authorization: Bearer ${token}" ${url}/tasks`);
  if (fault) console.log(`It cannot take work yet, and keeps trying: ${fault}`);
}

export async function serve({ virtual, orVirtual, screen, vnc }: ServeOptions): Promise<never> {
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

  const own = virtual || (vnc && !orVirtual) || (orVirtual && !(await hasDesktop(settings.env)));
  const daemon = await startDaemon(settings, log, own ? { ...screen, vnc } : undefined);
  void untilReady(daemon).then((fault) => {
    greet(daemon, settings, fault);
    if (process.env.NOTIFY_SOCKET) {
      execFile('systemd-notify', ['--ready', `--status=Serving at ${daemon.url}`], (err) => {
        if (err) log.warn({ err }, 'could not tell systemd that the daemon is ready');
      });
    }
  });

  const code = await signalled;
  await Promise.race([daemon.stop(), sleep(STOP_MS)]);
  process.exit(code);
}
