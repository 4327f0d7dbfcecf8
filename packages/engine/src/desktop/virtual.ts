// A desktop of Reprise's own: an X server, a session bus, the accessibility bus and a window manager.
import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { Failure } from '../failure.ts';
import { Progress } from '../progress.ts';
import { endTied, spawnTied } from './children.ts';
import { authorityFile } from './x11/server/authority.ts';
import { connect } from './x11/server/connection.ts';

export interface VirtualDesktopOptions {
  width?: number;
  height?: number;
  /** The variables to start from; this process's by default. Those of another session are dropped. */
  env?: NodeJS.ProcessEnv;
  /** `nested` shows the desktop in a window on the display that `host` names. */
  server?: 'xvfb' | 'vnc' | 'nested';
  host?: NodeJS.ProcessEnv;
  /** With `vnc`: viewers need the password in this `vncpasswd` file, and may also connect over TCP. */
  vncPort?: { host: string; port: number; passwordFile: string };
}

export interface VirtualDesktop {
  env: NodeJS.ProcessEnv;
  /** The unix socket that a VNC viewer connects to. Only this user can open it. */
  vncSocket?: string;
  /** Safe to call twice. */
  stop(): Promise<void>;
}

const START_MS = 60_000;
const NOT_INHERITED =
  /^(REPRISE_|ANTHROPIC_|WAYLAND_|IBUS_|XDG_SESSION_|XDG_CURRENT_DESKTOP$|AT_SPI_BUS_ADDRESS$|NO_AT_BRIDGE$|SESSION_MANAGER$|XMODIFIERS$|(GTK|QT)_IM_MODULE$|GDK_BACKEND$|QT_QPA_PLATFORM$|MOZ_ENABLE_WAYLAND$|NOTIFY_SOCKET$)/;
const BUS_LAUNCHERS = ['/usr/libexec', '/usr/lib/at-spi2-core', '/usr/lib', '/usr/libexec/at-spi2'].map((dir) =>
  join(dir, 'at-spi-bus-launcher'),
);

interface Service {
  child: ChildProcess;
  /** The line that it writes to descriptor 3 when it is ready. */
  announced(): Promise<string>;
  /** Waits for the promise, unless the service ends first or takes too long. */
  ready<T>(promise: Promise<T>): Promise<T>;
}

function startService(command: string, args: string[], debianPackage: string, env: NodeJS.ProcessEnv): Service {
  const child = spawnTied(command, args, { env, cwd: '/', stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
  let said = '';
  child.stderr?.on('data', (chunk) => {
    said = `${said}${chunk}`.slice(-500);
  });
  const ended = new Promise<string>((resolve) => {
    child.once('error', () => resolve('setpriv is missing: install the package util-linux'));
    child.once('exit', (code) =>
      resolve(
        code === 127 ? `${command} is missing: install the package ${debianPackage}` : `${command} ended: ${said}`,
      ),
    );
  });
  const ready = async <T>(promise: Promise<T>): Promise<T> => {
    const outcome = await new Progress(START_MS).race(Promise.race([promise.then((value) => ({ value })), ended]));
    if (typeof outcome === 'object') return outcome.value;
    const cause = outcome?.trim() ?? `${command} did not start in time`;
    throw new Failure('desktop_unavailable', `Cannot start a virtual desktop: ${cause}`);
  };
  const line = async () => {
    let text = '';
    while (!text.includes('\n')) text += await once(child.stdio[3] as Readable, 'data');
    return text.trim();
  };
  return { child, ready, announced: () => ready(line()) };
}

async function rootPropertyAppears(env: NodeJS.ProcessEnv, name: string): Promise<void> {
  const connection = await connect(env);
  while (!(await connection.property(connection.root, name))) await new Promise((wake) => setTimeout(wake, 10));
  await connection.close();
}

/** Nothing of it outlives this process, not even after `kill -9`. */
export async function startVirtualDesktop(options: VirtualDesktopOptions = {}): Promise<VirtualDesktop> {
  const { width = 1920, height = 1080, server = 'xvfb' } = options;
  const dir = await mkdtemp(join(tmpdir(), 'reprise-desktop-'));
  // Removes the folder when its input closes: at `stop`, or when this process dies.
  const janitor = spawn('/bin/sh', ['-c', 'read _; rm -rf -- "$0" || { sleep 1; rm -rf -- "$0"; }', dir], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const swept = once(janitor, 'exit');
  const authority = join(dir, 'Xauthority');
  const vncSocket = join(dir, 'vnc');
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(options.env ?? process.env).filter(([name]) => !NOT_INHERITED.test(name))),
    XAUTHORITY: authority,
    XDG_RUNTIME_DIR: dir,
    XDG_SESSION_TYPE: 'x11',
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(dir, 'bus')}`,
    // dbus-broker, the default on Fedora and Arch, has systemd start the accessibility registry, and this bus has none.
    ATSPI_DBUS_IMPLEMENTATION: 'dbus-daemon',
    ACCESSIBILITY_ENABLED: '1',
    GNOME_ACCESSIBILITY: '1',
    QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1',
  };

  const services: Service[] = [];
  const serve = (command: string, args: string[], debianPackage: string, variables = env) => {
    const service = startService(command, args, debianPackage, variables);
    services.push(service);
    return service;
  };
  let stopped: Promise<void> | undefined;
  const stop = () => {
    stopped ??= Promise.all(services.map(({ child }) => endTied(child))).then(async () => {
      janitor.stdin.end();
      await swept;
    });
    return stopped;
  };

  try {
    await writeFile(authority, authorityFile(randomBytes(16)), { mode: 0o600 });
    const common = ['-displayfd', '3', '-auth', authority, '-nolisten', 'tcp', '-noreset', '-dpi', '96', '-s', '0'];
    const { vncPort: tcp } = options;
    const entry = tcp
      ? ['-rfbport', `${tcp.port}`, '-interface', tcp.host, '-SecurityTypes', 'VncAuth', '-rfbauth', tcp.passwordFile]
      : ['-rfbport', '-1', '-SecurityTypes', 'None'];
    const viewers = [...entry, '-rfbunixpath', vncSocket];
    const size = `${width}x${height}`;
    const { DISPLAY, XAUTHORITY } = options.host ?? {};
    const x = {
      xvfb: () => serve('Xvfb', [...common, '-screen', '0', `${size}x24`], 'xvfb'),
      vnc: () =>
        serve('Xtigervnc', [...common, ...viewers, '-geometry', size, '-depth', '24'], 'tigervnc-standalone-server'),
      nested: () =>
        serve('Xephyr', [...common, '-title', 'Reprise', '-screen', `${size}x24`], 'xserver-xephyr', {
          ...env,
          DISPLAY,
          XAUTHORITY,
        }),
    }[server]();
    env.DISPLAY = `:${await x.announced()}`;
    const address = `--address=${env.DBUS_SESSION_BUS_ADDRESS}`;
    await serve('dbus-daemon', ['--session', '--nofork', address, '--print-address=3'], 'dbus').announced();
    const launcher = BUS_LAUNCHERS.find(existsSync) ?? 'at-spi-bus-launcher';
    await serve(launcher, ['--launch-immediately'], 'at-spi2-core').ready(rootPropertyAppears(env, 'AT_SPI_BUS'));
    const manager = serve('xfwm4', ['--compositor=off', '--sm-client-disable'], 'xfwm4');
    await manager.ready(rootPropertyAppears(env, '_NET_WORKAREA'));
  } catch (error) {
    await stop();
    throw error;
  }
  return { env, stop, ...(server === 'vnc' && { vncSocket }) };
}
