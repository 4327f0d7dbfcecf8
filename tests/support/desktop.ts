// A virtual desktop with a throw-away home. It is inspected with the stock X tools, never with the engine.
import { type ChildProcess, execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { endTied, spawnTied } from '@reprise/engine/desktop/children';
import { startVirtualDesktop, type VirtualDesktopOptions } from '@reprise/engine/desktop/virtual';
import { until } from './wait.ts';

export { sleep, until } from './wait.ts';

export type TestDesktop = Awaited<ReturnType<typeof startTestDesktop>>;

/** Keeps Chromium from its first-run pages, the keyring and every host but this one. */
export const CHROMIUM_FLAGS = [
  '--no-sandbox',
  '--test-type',
  '--no-first-run',
  '--disable-gpu',
  '--disable-dev-shm-usage',
  '--disable-background-networking',
  '--disable-component-update',
  '--password-store=basic',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  '--force-renderer-accessibility',
];

export async function startTestDesktop(options: VirtualDesktopOptions = {}) {
  const root = mkdtempSync(join(tmpdir(), 'reprise-test-'));
  const folder = (name: string) => mkdirSync(join(root, name), { recursive: true }) as string;
  const home = folder('home');
  const virtual = await startVirtualDesktop({
    width: 1440,
    height: 900,
    ...options,
    env: {
      PATH: process.env.PATH,
      LANG: 'C.UTF-8',
      SHELL: '/bin/bash',
      HOME: home,
      TMPDIR: folder('tmp'),
      XDG_CONFIG_HOME: folder('config'),
      XDG_DATA_HOME: folder('data'),
      XDG_STATE_HOME: folder('state'),
      XDG_CACHE_HOME: folder('cache'),
      DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${join(root, 'no-system-bus')}`,
      GSETTINGS_BACKEND: 'keyfile',
      GIO_USE_VFS: 'local',
      SAL_USE_VCLPLUGIN: 'gtk3',
      ...options.env,
    },
  });
  const { env } = virtual;
  const apps: ChildProcess[] = [];
  const killApps = () => Promise.all(apps.splice(0).map((app) => endTied(app, 'SIGKILL')));

  /** Runs a command on this desktop and returns what it printed. */
  async function run(command: string, ...args: (string | number)[]) {
    const settings = { env, cwd: home, timeout: 60_000, maxBuffer: 1 << 26 };
    return (await promisify(execFile)(command, args.map(String), settings)).stdout.trim();
  }

  function launch(command: string, args: string[] = [], extraEnv: NodeJS.ProcessEnv = {}) {
    const app = spawnTied(command, args, { env: { ...env, ...extraEnv }, cwd: home, stdio: 'ignore' });
    apps.push(app);
    return app;
  }

  async function windows() {
    // wmctrl fails while there is no window, and when one closes under it.
    const { listing } = await until('the window list', async () => ({
      listing: /0x/.test(await run('xprop', '-root', '_NET_CLIENT_LIST')) ? await run('wmctrl', '-lp') : '',
    }));
    return [...listing.matchAll(/^(0x\w+) +\S+ +(\d+) +\S+ ?(.*)$/gm)].map(([, id, pid, title]) => ({
      id: Number(id),
      pid: Number(pid),
      title,
    }));
  }

  const window = (title: RegExp) =>
    until(`a window titled ${title}`, async () => (await windows()).find((it) => title.test(it.title)), 60_000);

  const activeWindow = async () => Number(await run('xdotool', 'getactivewindow'));

  /** The client area, on the screen. */
  async function boxOf(id: number) {
    const facts = await run('xwininfo', '-id', id);
    const [x, y, width, height] = ['Absolute upper-left X', 'Absolute upper-left Y', 'Width', 'Height'].map((name) =>
      Number(facts.match(`${name}: +(-?\\d+)`)?.[1]),
    );
    return { x, y, width, height };
  }

  /** Waits for the window, makes it the active one, and moves and sizes it if a box is given. */
  const place = (title: RegExp, box?: [x: number, y: number, width: number, height: number]) =>
    until(
      `${title} to take its place`,
      async () => {
        const found = await window(title);
        if (box) {
          await run('wmctrl', '-ir', found.id, '-b', 'remove,maximized_vert,maximized_horz');
          await run('wmctrl', '-ir', found.id, '-e', `0,${box}`);
        }
        await run('wmctrl', '-ia', found.id);
        const now = await boxOf(found.id);
        // The frame shifts the client area, and a terminal rounds its size to whole characters.
        const placed = !box || Object.values(now).every((value, i) => Math.abs(value - box[i]) < 50);
        return placed && (await activeWindow()) === found.id ? { ...found, box: now } : undefined;
      },
      90_000,
    );

  return {
    env,
    home,
    vncSocket: virtual.vncSocket,
    run,
    launch,
    windows,
    window,
    activeWindow,
    boxOf,
    place,

    /** Starts an app, and waits until its window is the active one. */
    open(command: string, args: string[], title: RegExp, box?: Parameters<typeof place>[1]) {
      launch(command, args);
      return place(title, box);
    },

    /** Stops an app, though not in one of the instants in which it has grabbed the server. */
    freeze: (pid: number) =>
      until('the app to freeze', async () => {
        process.kill(pid, 'SIGSTOP');
        await until('the stop', () => /^State:\s+T/m.test(readFileSync(`/proc/${pid}/status`, 'utf8')));
        return run('timeout', 2, 'xprop', '-root', '_NET_CLIENT_LIST').catch(() => !process.kill(pid, 'SIGCONT'));
      }),

    /** Has Thunar list its files: its icon view shows none in its tree. */
    useListView: () =>
      run('xfconf-query', ...'-c thunar -p /default-view -n -t string -s ThunarDetailsView'.split(' ')),

    gone: (title: RegExp) =>
      until(`${title} to close`, async () => !(await windows()).some((it) => title.test(it.title))),

    /** Writes a file under the home, and returns its path. */
    write(name: string, content: string | Buffer) {
      const path = join(home, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    },

    read: (name: string) => (existsSync(join(home, name)) ? readFileSync(join(home, name), 'utf8') : undefined),

    /** Apps that something else started are not signalled: they lose their X connection, and exit. */
    async closeApps() {
      await killApps();
      const others = new Set<number>();
      await until('every window to close', async () => {
        const open = await windows();
        for (const { id, pid } of open) {
          if (pid) others.add(pid);
          await run('xdotool', 'windowkill', id);
        }
        return open.length === 0;
      });
      const exited = () => [...others].every((pid) => !existsSync(`/proc/${pid}/cwd`));
      await until('their processes to exit', exited, 3000).catch(() => {});
      // A killed Mousepad would offer to restore its session.
      rmSync(join(root, 'data', 'Mousepad'), { recursive: true, force: true });
      rmSync(join(root, 'config', 'glib-2.0'), { recursive: true, force: true });
    },

    async stop() {
      await killApps();
      await virtual.stop();
      rmSync(root, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
