// Reprise outside its checkout: as a package, under systemd's rules, and as the Docker image starts it.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { endTied, spawnTied } from '@reprise/engine/desktop/children';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { freePort, startProduct } from '../support/product.ts';
import { marksOn, openTerminal } from '../support/tally.ts';
import { pause, SMALL } from './common.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const INSTALL_MS = 600_000;

let desktop: TestDesktop;
let source: string;

const folder = (name: string) => mkdirSync(join(desktop.home, name), { recursive: true }) ?? join(desktop.home, name);
const inFolder = (cwd: string, env: NodeJS.ProcessEnv, command: string, ...args: string[]) =>
  promisify(execFile)(command, args, { cwd, env });

/** npm as a user runs it. It is offered this checkout's SQLite binary, so that it need not compile one each time. */
function npm(cwd: string, ...args: string[]) {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
  );
  const env = { ...Object.fromEntries(own), npm_config_better_sqlite3_local_prebuilds: folder('prebuilds') };
  return inFolder(cwd, env, 'npm', ...args, '--prefer-offline', '--no-audit', '--no-fund');
}

async function recordAndReplay(bin: string, mark: string) {
  const product = await startProduct(desktop, {}, { bin });
  onTestFinished(() => product.stop());
  const person = createPerson(desktop, { pauseMs: 100, keyMs: 10 });
  const demonstrate = async () => {
    await person.click({ role: 'terminal' });
    await person.type('echo first >>~/tally');
    await person.press('Return');
  };
  await product.learn(demonstrate, { name: 'Tally', params: { mark: 'first' } });
  expect(await product.cli('play', 'Tally', '--param', `mark=${mark}`)).toMatchObject({ code: 0 });
  await expect.poll(() => marksOn(desktop).slice(-2), { timeout: 10_000 }).toEqual(['first', mark]);
  expect((await product.cli('service', 'install', '--no-start')).code).toBe(0);
}

beforeAll(async () => {
  desktop = await startTestDesktop(SMALL);
  await openTerminal(desktop);
  // A build empties dist/, which the other tests are using, so these work on a copy.
  source = folder('source');
  cpSync(ROOT, source, {
    recursive: true,
    filter: (path) => !/(^|\/)(node_modules|dist|\.git)$/.test(path.slice(ROOT.length)),
  });
  for (const args of ['init -q', 'add -A', '-c user.name=test -c user.email=test@example.com commit -qm test']) {
    await desktop.run('git', '-C', source, ...args.split(' '));
  }
  const sqlite = dirname(createRequire(import.meta.url).resolve('better-sqlite3/package.json'));
  const { version } = JSON.parse(readFileSync(join(sqlite, 'package.json'), 'utf8'));
  const prebuild = `better-sqlite3-v${version}-node-v${process.versions.modules}-linux-${process.arch}.tar.gz`;
  await desktop.run(
    'tar',
    '-czf',
    join(folder('prebuilds'), prebuild),
    '-C',
    sqlite,
    'build/Release/better_sqlite3.node',
  );
});

afterAll(async () => {
  await desktop?.closeApps();
  await desktop?.stop();
});

test('a fresh clone sets itself up, and its package installs, records and replays', {
  timeout: INSTALL_MS,
}, async () => {
  expect((await npm(source, 'run', 'demo')).stdout).toContain('tuesday.txt now holds: Call the dentist');
  await npm(source, 'pack', '--pack-destination', folder('packed'));
  rmSync(join(source, 'node_modules'), { recursive: true });
  await npm(
    folder('packed'),
    'install',
    '--global',
    '--allow-scripts=better-sqlite3',
    '--prefix',
    folder('global'),
    `./${readdirSync(folder('packed'))[0]}`,
  );
  await recordAndReplay(join(folder('global'), 'bin/reprise'), 'packed');
});

test('it installs from a git URL, records and replays', { timeout: INSTALL_MS }, async () => {
  writeFileSync(join(folder('project'), 'package.json'), '{}');
  await npm(folder('project'), 'pkg', 'set', '--json', 'allowScripts.better-sqlite3=true');
  await npm(folder('project'), 'install', '--allow-git=root', `git+file://${source}`);
  const script = "import('reprise/client').then((client) => console.log(typeof client.createClient))";
  expect((await inFolder(folder('project'), {}, process.execPath, '-e', script)).stdout).toBe('function\n');
  await recordAndReplay(join(folder('project'), 'node_modules/.bin/reprise'), 'cloned');
});

test('systemd accepts the units, and the daemon tells it when it is ready', async () => {
  const socket = join(desktop.env.XDG_RUNTIME_DIR, 'notify');
  const listen =
    'import socket, sys\ns = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)\ns.bind(sys.argv[1])\nprint(s.recv(999).decode())';
  const heard = desktop.run('/usr/bin/python3', '-c', listen, socket);
  await until('the socket', () => existsSync(socket));
  const product = await startProduct(desktop, {
    NOTIFY_SOCKET: socket,
    REPRISE_HOME: join(desktop.home, '50% "odd" home'),
  });
  onTestFinished(() => product.stop());
  expect(await heard).toContain('READY=1');

  const units = join(desktop.env.XDG_CONFIG_HOME, 'systemd/user');
  const task = await product.create(pause(0));
  expect((await product.cli('service', 'install', '--no-start')).code).toBe(0);
  expect((await product.cli('service', 'schedule', task.name, 'sometimes', '--no-start')).code).toBe(2);
  expect((await product.cli('service', 'schedule', task.name, 'Mon..Fri 07:30', '--no-start')).code).toBe(0);
  const names = [
    'reprise.service',
    'reprise-headless.service',
    `reprise-task@${task.id}.timer`,
    `reprise-task@${task.id}.service`,
  ];
  const verified = await inFolder(
    units,
    desktop.env,
    'systemd-analyze',
    '--user',
    '--recursive-errors=no',
    'verify',
    ...names,
  );
  expect(verified.stderr).not.toContain('reprise');
  const command = /^ExecStart=(.*)/m
    .exec(readFileSync(join(units, 'reprise-task@.service'), 'utf8'))[1]
    .replace('%i', task.id);
  expect((await inFolder('/', product.env, 'sh', '-c', command)).stdout).toMatch(/^passed/m);

  await product.cli('service', 'uninstall');
  expect(readdirSync(units)).toEqual([]);
});

test('compose publishes on loopback alone, and has no default secret', () => {
  const text = readFileSync(join(ROOT, 'docker-compose.yml'), 'utf8');
  const ports = Object.values(parse(text, { merge: true }).services).flatMap((service) => service.ports ?? []);
  expect(ports.map((port) => port.split(':')[0])).toEqual(Array(4).fill('127.0.0.1'));
  expect(new Set(text.match(/(?<=\$\{\w+(TOKEN|PASSWORD))../g))).toEqual(new Set([':?']));
});

test("the image's entry script serves the API, and VNC with a password only", async () => {
  const entry = join(ROOT, 'docker/entry.sh');
  const bin = folder('bin');
  writeFileSync(join(bin, 'reprise'), `#!/bin/sh\nexec "${process.execPath}" "${ROOT}dist/reprise.js" "$@"\n`, {
    mode: 0o755,
  });
  const [api, vnc] = [await freePort(), await freePort()];
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME: folder('container'),
    REPRISE_TOKEN: 'container-token',
    REPRISE_PORT: `${api}`,
    REPRISE_VNC_PORT: `${vnc}`,
  };
  expect((await once(spawn(entry, { env, stdio: 'ignore' }), 'exit'))[0]).not.toBe(0);

  const container = spawnTied(entry, [], {
    env: { ...env, VNC_PASSWORD: 'viewer-1', SCREEN: '640x480' },
    stdio: 'ignore',
  });
  onTestFinished(() => endTied(container));
  await until('/health', async () => (await fetch(`http://127.0.0.1:${api}/health`)).ok, 60_000);
  const viewer = connect(vnc, '127.0.0.1');
  viewer.write((await once(viewer, 'data'))[0]);
  const [securityTypes] = await once(viewer, 'data');
  viewer.destroy();
  const VNC_AUTHENTICATION = 2;
  expect([...securityTypes]).toEqual([1, VNC_AUTHENTICATION]);
});
