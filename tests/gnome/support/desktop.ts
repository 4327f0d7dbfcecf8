// A headless GNOME session with a throw-away home. It is inspected through the tests' own extension, never with the engine.
import { type ChildProcess, execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { bundled } from '@reprise/engine/bundled';
import { endTied, spawnTied } from '@reprise/engine/desktop/children';
import dbus from 'dbus-next';
import type { TestContext } from 'vitest';
import { until } from '../../support/wait.ts';

export type GnomeDesktop = Awaited<ReturnType<typeof startGnome>>;

export const UUID = 'reprise@reprise.local';
const TEST_UUID = 'tests@reprise.local';
const WAYLAND_DISPLAY = 'wayland-0';

const settingsWith = (extensions: string[]) => `
[org/gnome/shell]
enabled-extensions=${JSON.stringify(extensions)}
welcome-dialog-last-shown-version='999'
[org/gnome/desktop/interface]
enable-animations=false
enable-hot-corners=false
[org/gnome/desktop/notifications]
show-banners=false
[org/gnome/desktop/background]
picture-options='none'
[org/gnome/desktop/input-sources]
sources=[('xkb', 'us')]
[org/gnome/mutter]
auto-maximize=false
`;

const connect = (address: string) =>
  dbus.sessionBus({ busAddress: address.replace('path=', 'socket=') }).on('error', () => {});

/** The Shell has a lock screen only if GDM answers on the system bus. */
async function standInForGdm(address: string) {
  const bus = connect(address);
  bus.addMethodHandler((message) => {
    if (message.member !== 'Get' || message.body[1] !== 'Version') return false;
    bus.send(dbus.Message.newMethodReturn(message, 'v', [new dbus.Variant('s', '48.0')]));
    return true;
  });
  await bus.requestName('org.gnome.DisplayManager', 0);
  return bus;
}

export async function startGnome({ size = '1280x800', withExtension = true } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'reprise-gnome-'));
  const folder = (name: string) => mkdirSync(join(root, name), { recursive: true, mode: 0o700 }) as string;
  const home = folder('home');
  const runtime = folder('runtime');
  const env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    HOME: home,
    TMPDIR: folder('tmp'),
    XDG_RUNTIME_DIR: runtime,
    XDG_SESSION_TYPE: 'wayland',
    XDG_CURRENT_DESKTOP: 'GNOME',
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${runtime}/bus`,
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${runtime}/system-bus`,
    GSETTINGS_BACKEND: 'keyfile',
    GIO_USE_VFS: 'local',
    // Without a graphics card, these start and draw several times as fast.
    GSK_RENDERER: 'cairo',
    GDK_DISABLE: 'gl,vulkan',
    ACCESSIBILITY_ENABLED: '1',
    QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1',
  };

  function write(name: string, content: string) {
    const path = join(home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  const logFile = join(root, 'log');
  const output = openSync(logFile, 'a');
  const [services, apps]: ChildProcess[][] = [[], []];
  const start = (list: ChildProcess[], command: string, args: string[], extraEnv = {}) =>
    list[
      list.push(
        spawnTied(command, args, { env: { ...env, ...extraEnv }, cwd: home, stdio: ['ignore', output, output] }),
      ) - 1
    ];
  const end = (list: ChildProcess[]) => Promise.all(list.splice(0).map((child) => endTied(child, 'SIGKILL')));
  const log = () => readFileSync(logFile, 'utf8');

  async function run(command: string, ...args: (string | number)[]) {
    return (await promisify(execFile)(command, args.map(String), { env, cwd: home, timeout: 60_000 })).stdout.trim();
  }

  const extensions = join(home, '.local/share/gnome-shell/extensions');
  cpSync(fileURLToPath(new URL('test-extension', import.meta.url)), join(extensions, TEST_UUID), { recursive: true });
  if (withExtension) cpSync(bundled('gnome-extension'), join(extensions, UUID), { recursive: true });
  write('.config/glib-2.0/settings/keyfile', settingsWith([TEST_UUID, ...(withExtension ? [UUID] : [])]));

  // Neither bus starts services on demand. The Shell would start a dozen, which no test needs.
  for (const name of ['bus', 'system-bus']) {
    const policy =
      '<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>';
    const config = write(
      `.${name}.conf`,
      `<busconfig><listen>unix:path=${runtime}/${name}</listen>${policy}</busconfig>`,
    );
    start(services, 'dbus-daemon', ['--nofork', `--config-file=${config}`]);
    const ask = ['--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.GetId'];
    await until(`the ${name}`, () => run('dbus-send', `--bus=unix:path=${runtime}/${name}`, ...ask));
  }
  const gdm = await standInForGdm(env.DBUS_SYSTEM_BUS_ADDRESS);
  const bus = connect(env.DBUS_SESSION_BUS_ADDRESS);
  start(services, '/usr/libexec/at-spi-bus-launcher', ['--launch-immediately']);
  await run('gdbus', 'wait', '--session', 'org.a11y.Bus');

  /** Runs a function inside the Shell. It gets the tools of test-extension/extension.js, and then the arguments. */
  async function inShell(work: (...args) => unknown, ...args: unknown[]) {
    const body = [`(tools) => (${work})(tools, ...${JSON.stringify(args)})`];
    const target = { destination: 'org.gnome.Shell', path: '/local/reprise/Tests', interface: 'local.reprise.Tests' };
    return JSON.parse((await bus.call(new dbus.Message({ ...target, member: 'Run', signature: 's', body }))).body[0]);
  }

  const shells: ChildProcess[] = [];
  async function logIn() {
    await Promise.all([end(apps), end(shells)]);
    for (const name of ['WAYLAND_DISPLAY', 'DISPLAY', 'XAUTHORITY']) delete env[name];
    // A Shell that was killed within a minute of its start leaves this file, and the next one would disable extensions.
    rmSync(join(runtime, 'gnome-shell-disable-extensions'), { force: true });
    const flags = ['--headless', '--force-animations', `--wayland-display=${WAYLAND_DISPLAY}`];
    start(shells, 'gnome-shell', [...flags, '--virtual-monitor', size]);
    const started = () => inShell(({ Main }) => !Main.layoutManager._startingUp);
    await until('GNOME Shell', started, 90_000).catch((cause) => {
      throw new Error(`GNOME Shell did not start:\n${log().slice(-3000)}`, { cause });
    });
    await inShell(({ Main }) => Main.overview.hide());
    await until('the overview to close', () => inShell(({ Main }) => !Main.overview.visible));
    await until('the input method', () =>
      inShell(({ Main, ibus }) => ibus()._ready && Main.inputMethod._context !== null),
    );
    const variables = ({ GLib }) => ({ DISPLAY: GLib.getenv('DISPLAY'), XAUTHORITY: GLib.getenv('XAUTHORITY') });
    Object.assign(env, { WAYLAND_DISPLAY }, await inShell(variables));
  }
  await logIn();

  /** The topmost first. */
  const windows = () =>
    inShell(({ Meta, windows }) => {
      const box = ({ x, y, width, height }) => ({ x, y, width, height });
      return global.display
        .sort_windows_by_stacking(windows().filter((it) => it.get_frame_rect().width > 1))
        .reverse()
        .map((it) => ({
          id: it.get_stable_sequence(),
          pid: it.get_pid(),
          title: it.get_title() ?? '',
          popup: it.get_window_type() === Meta.WindowType.DROPDOWN_MENU || it.is_override_redirect(),
          onXwayland: it.get_client_type() === Meta.WindowClientType.X11,
          focused: it.has_focus(),
          frame: box(it.get_frame_rect()),
          buffer: box(it.get_buffer_rect()),
        }));
    });

  const window = (title: RegExp) =>
    until(`a window titled ${title}`, async () => (await windows()).find((it) => title.test(it.title)), 60_000);

  /** Waits for the window, makes it the active one, and moves and sizes it if a box is given. */
  const place = (title: RegExp, box?: [x: number, y: number, width: number, height: number]) =>
    until(`${title} to take its place`, async () => {
      const found = await window(title);
      if (found.focused && (!box || Object.values(found.frame).join() === box.join())) return found;
      const arrange = ({ Main, Meta, windows }, id, to) => {
        const it = windows().find((each) => each.get_stable_sequence() === id);
        if (to) it.unmaximize(Meta.MaximizeFlags.BOTH);
        if (to) it.move_resize_frame(true, ...to);
        Main.activateWindow(it);
      };
      await inShell(arrange, found.id, box);
    });

  const launch = (command: string, args: string[] = [], extraEnv = {}) => start(apps, command, args, extraEnv);

  return {
    env,
    home,
    log,
    run,
    write,
    inShell,
    logIn,
    launch,
    windows,
    window,
    place,
    read: (name: string) => (existsSync(join(home, name)) ? readFileSync(join(home, name), 'utf8') : undefined),
    set: (schema: string, key: string, value: string) => run('gsettings', 'set', `org.gnome.${schema}`, key, value),

    inputSource: () => inShell(({ Main }) => Main.panel.statusArea.keyboard._inputSourceManager.currentSource.id),
    inputEngine: () => inShell(({ ibus }) => ibus()._currentEngineName),

    /** The words of Reprise's sign in the top bar, or `null`. */
    sign: () => inShell(({ Main }) => Main.panel.statusArea['reprise-recording']?.first_child.text),

    open(command: string, args: string[], title: RegExp, box?: Parameters<typeof place>[1]) {
      launch(command, args);
      return place(title, box);
    },

    /** The Shell ends the apps that Reprise started, by the processes that own their windows. */
    async closeApps() {
      await end(apps);
      await until('every window to close', () =>
        inShell(
          ({ windows }) =>
            windows()
              .filter((it) => it.get_pid() > 0 && it.get_frame_rect().width > 1)
              .map((it) => it.kill()).length === 0,
        ),
      );
      rmSync(join(home, '.local/share/Mousepad'), { recursive: true, force: true });
    },

    /** With `SHOTS=DIR`, a test that has failed leaves a screenshot and the session's log there. */
    async keepEvidence({ task }: TestContext) {
      if (!process.env.SHOTS || task.result?.state !== 'fail') return;
      const path = join(process.env.SHOTS, task.fullTestName.replace(/\W+/g, '-').slice(0, 60));
      writeFileSync(`${path}.log`, log());
      await inShell(async ({ Gio, Shell }, file) => {
        const stream = Gio.File.new_for_path(file).replace(null, false, 0, null);
        await new Shell.Screenshot().screenshot(true, stream);
        stream.close(null);
      }, `${path}.png`);
    },

    /** Sets the monitor's scale, as the display settings do. */
    async setScale(scale: number) {
      const config = [
        'call',
        '--session',
        '-d',
        'org.gnome.Mutter.DisplayConfig',
        '-o',
        '/org/gnome/Mutter/DisplayConfig',
        '-m',
      ];
      const state = await run('gdbus', ...config, 'org.gnome.Mutter.DisplayConfig.GetCurrentState');
      const [, serial, connector, mode] = state.match(/^\(uint32 (\d+), \[\(\('([^']+)'.*?\[\('([^']+)'/);
      const monitors = `[(0, 0, ${scale.toFixed(2)}, 0, true, [('${connector}', '${mode}', {})])]`;
      await run('gdbus', ...config, 'org.gnome.Mutter.DisplayConfig.ApplyMonitorsConfig', serial, 1, monitors, '{}');
    },

    async stop() {
      await Promise.all([end(apps), end(shells)]);
      for (const connection of [bus, gdm]) connection.disconnect();
      await end(services);
      rmSync(root, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
