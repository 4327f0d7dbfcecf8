// A throw-away virtual desktop for one run. It shares the user's home folder, but not the settings of their apps,
// through which a new instance of a browser or an office suite would join the one on another desktop.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expandHome } from './apps/paths.ts';
import { SETTINGS_WORTH_COPYING, withOwnProfile } from './apps/profiles.ts';
import { openDesktop } from './open.ts';
import type { Desktop } from './ports/desktop.ts';
import { desktopVariables } from './settings.ts';
import { startVirtualDesktop } from './virtual.ts';

/**
 * Is told the id of each program that the run starts, until its input closes, which it also does when this process dies.
 * It then ends their process groups, unless an id has passed to a process that began at another time. Chromium needs
 * that, because it overwrites its environment. Those that have left their group are known by a variable that names the
 * folder, and are sought twice in case they were forking.
 */
const JANITOR = `began() { sed 's/.*) //' "/proc/$1/stat" | cut -d ' ' -f 20; }
while read -r pid; do started="$started $pid:$(began "$pid")"; done
for entry in $started; do
  pid=\${entry%:*}
  if [ ! -e "/proc/$pid" ] || [ "$entry" = "$pid:$(began "$pid")" ]; then kill -KILL "-$pid"; fi
done
for round in 1 2; do
  for file in $(grep -lzF -e "=$0/" /proc/[0-9]*/environ); do pid=\${file#/proc/}; kill -KILL "\${pid%/environ}"; done
done
rm -rf -- "$0" || { sleep 1; rm -rf -- "$0"; }`;

async function privateFolders(dir: string, env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const names = {
    TMPDIR: 'tmp',
    XDG_CONFIG_HOME: 'config',
    XDG_DATA_HOME: 'data',
    XDG_CACHE_HOME: 'cache',
    XDG_STATE_HOME: 'state',
  };
  for (const name of [...Object.values(names), 'profiles']) await mkdir(join(dir, name));
  const config = env.XDG_CONFIG_HOME ?? expandHome('~/.config', env);
  const data = env.XDG_DATA_HOME ?? expandHome('~/.local/share', env);
  for (const name of SETTINGS_WORTH_COPYING.filter((it) => existsSync(join(config, it))))
    await cp(join(config, name), join(dir, 'config', name), { recursive: true, dereference: true });
  return {
    ...Object.fromEntries(Object.entries(names).map(([variable, name]) => [variable, join(dir, name)])),
    // The user's own apps, icons and file types are still found.
    XDG_DATA_DIRS: `${data}:${env.XDG_DATA_DIRS ?? '/usr/local/share:/usr/share'}`,
    MOZ_NO_REMOTE: '1',
  };
}

/** Closing it ends all that was started on it. */
export async function openIsolatedDesktop(env: NodeJS.ProcessEnv): Promise<Desktop> {
  const dir = await mkdtemp(join(tmpdir(), 'reprise-run-'));
  const janitor = spawn('/bin/sh', ['-c', JANITOR, dir], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  const swept = once(janitor, 'exit');
  // Its input fails only once it has ended, and `swept` tells of that.
  janitor.stdin.on('error', () => {});
  const sweep = async () => {
    janitor.stdin.end();
    await swept;
  };
  let stop = sweep;
  try {
    const virtual = await startVirtualDesktop({ env: { ...env, ...(await privateFolders(dir, env)) } });
    // The X server goes first, and by a signal that lets it remove its socket.
    stop = () => virtual.stop().finally(sweep);
    const desktop = await openDesktop({ ...virtual.env, ...desktopVariables(env) });
    const { launch, familyOf } = desktop.apps;
    return {
      ...desktop,
      apps: {
        ...desktop.apps,
        familyOf(pid) {
          janitor.stdin.write(`${pid}\n`);
          return familyOf(pid);
        },
        launch: (request) => launch({ ...request, args: withOwnProfile(request, join(dir, 'profiles')) }),
      },
      close: () => desktop.close().finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
