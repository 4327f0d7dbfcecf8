import { rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withoutSettings } from '../../config/environment.ts';
import type { Settings } from '../../config/settings.ts';

export interface OwnDesktopOptions {
  width?: number;
  height?: number;
  /** Viewers may connect to the socket `vnc` in the home. */
  vnc?: boolean;
  /** It is shown in a window on the person's desktop. */
  nested?: boolean;
}

/** Where the worker finds its desktop. */
export interface DesktopSource {
  /** The desktop's variables. `lost` says that the worker has lost the desktop that it had. */
  env(request: { lost: boolean }): Promise<NodeJS.ProcessEnv>;
  stop(): Promise<void>;
}

/** The desktop that this user is logged in to. The worker looks for it anew each time that it connects. */
export const userDesktop = (env: NodeJS.ProcessEnv): DesktopSource => ({
  env: async () => withoutSettings(env),
  stop: async () => {},
});

/** The script that starts a command on the nested desktop. */
export const nestedLauncher = (home: string): string => join(home, 'nested');

/** A desktop of the daemon's own, which is started again if it dies. */
export async function virtualDesktop(
  settings: Settings,
  { vnc, nested, ...size }: OwnDesktopOptions,
): Promise<DesktopSource> {
  const { env, home, REPRISE_HOST: host, REPRISE_VNC_PORT: port, REPRISE_VNC_PASSWORD_FILE: passwordFile } = settings;
  const vncPort = passwordFile ? { host, port, passwordFile: resolve(passwordFile) } : undefined;
  const { startVirtualDesktop } = await import('@reprise/engine/desktop/virtual');
  const { offerLaunchers, hostOfNested } = await import('@reprise/engine/desktop/nested');
  const start = async () => {
    const started = await startVirtualDesktop({
      ...size,
      vncPort,
      server: nested ? 'nested' : vnc ? 'vnc' : 'xvfb',
      host: nested ? await hostOfNested(withoutSettings(env)) : undefined,
      env: withoutSettings(env),
    });
    rmSync(join(home, 'vnc'), { force: true });
    if (started.vncSocket) symlinkSync(started.vncSocket, join(home, 'vnc'));
    if (nested) await offerLaunchers(started.env, nestedLauncher(home));
    return started;
  };
  let desktop = Promise.resolve(await start());
  let stopped = false;
  const stop = () => desktop.then((it) => it.stop()).catch(() => {});
  return {
    async env({ lost }) {
      if (lost && !stopped) desktop = stop().then(start);
      return (await desktop).env;
    },
    stop() {
      stopped = true;
      return stop();
    },
  };
}
