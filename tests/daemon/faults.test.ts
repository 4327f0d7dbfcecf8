// What goes wrong on one machine. What was done, and how often, is read from a file that a real shell appends to.
import { existsSync, mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '@reprise/schema';
import Sqlite from 'better-sqlite3';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { childOf, childrenOf, isRunning } from '../support/processes.ts';
import { type Product, startProduct } from '../support/product.ts';
import { marksOn, openTerminal, tallyTask } from '../support/tally.ts';
import { expectProblem, pause, SMALL, statusesOf, untilStep } from './common.ts';

const KEYS_DOWN = `
import ctypes
x = ctypes.CDLL('libX11.so.6')
x.XOpenDisplay.restype = ctypes.c_void_p
keys = ctypes.create_string_buffer(32)
x.XQueryKeymap(ctypes.c_void_p(x.XOpenDisplay(None)), keys)
print(sum(bin(byte).count('1') for byte in keys.raw))`;

let desktop: TestDesktop;
let product: Product;
let terminal: Awaited<ReturnType<typeof openTerminal>>;
let quick: { id: string };
let slow: { id: string };

const keysDown = async () => Number(await desktop.run('/usr/bin/python3', '-c', KEYS_DOWN));
const tally = (task: { id: string }, mark: string, more = {}) => product.submit(task, { params: { mark }, ...more });
const expectMarks = (...marks: string[]) => expect.poll(() => marksOn(desktop), { timeout: 10_000 }).toEqual(marks);
const allEnd = (pids: number[]) => until('no orphan', () => !pids.some(isRunning), 10_000);

async function killDaemon() {
  const children = childrenOf(product.pid);
  expect(children).toHaveLength(2);
  await product.stop('SIGKILL');
  await allEnd(children);
}

beforeAll(async () => {
  desktop = await startTestDesktop(SMALL);
  product = await startProduct(desktop);
  terminal = await openTerminal(desktop);
  quick = await product.create(tallyTask('Quick'));
  slow = await product.create(tallyTask('Slow', { action: 'wait', ms: 60_000 }));
});

afterEach(async () => {
  expect(await keysDown()).toBe(0);
  expect((await product.get('/runs?status=running')).items).toEqual([]);
  desktop.write('tally', '');
});

afterAll(async () => {
  await product?.stop();
  await desktop?.closeApps();
  await desktop?.stop();
});

test.each(['SIGKILL', 'SIGTERM'] as const)('%s in a run repeats nothing, and loses no queued run', async (signal) => {
  const runs = [await tally(slow, 'a'), await tally(quick, 'b'), await tally(quick, 'c')];
  await untilStep(product, runs[0], 4);
  const children = childrenOf(product.pid);
  await product.stop(signal);
  await allEnd(children);
  await product.start();
  expect(await statusesOf(product, runs)).toEqual(['interrupted', 'passed', 'passed']);
  await expectMarks('a', 'b', 'c');
  const events = await product.events(runs[0]);
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, i) => i + 1));
  expect((await product.ended(runs[0])).steps.map(({ status }) => status)).toEqual([
    'passed',
    'passed',
    'passed',
    'failed',
  ]);
});

test('kill -9 in a recording keeps the frames, and they make a task', async () => {
  const person = createPerson(desktop);
  const { id } = await product.must(201, 'POST', '/recordings');
  await person.click({ role: 'terminal' });
  await person.type('echo kept >>~/tally');
  await person.press('Return');
  const frames = async () => (await product.get(`/recordings/${id}/frames`)).items;
  await until('the last frame', async () => (await frames()).some(({ event }) => event.keys === 'Return'));
  await killDaemon();
  await product.start();
  const kept = await frames();
  expect(await product.get(`/recordings/${id}`)).toMatchObject({ status: 'interrupted', frameCount: kept.length });
  expect((await product.request('GET', kept[0].screenshots.full)).type).toBe('image/jpeg');
  const task = await product.must(201, 'POST', `/recordings/${id}/analyze`);
  expect((await product.play(task)).status).toBe('passed');
  await expectMarks('kept', 'kept');
});

test.each([
  ['the daemon', () => killDaemon().then(() => product.start())],
  ['the worker', async () => void process.kill(childOf(product.pid, /worker\.js/), 'SIGKILL')],
])('kill -9 of %s in the middle of typing leaves the keyboard as it was', async (name, kill) => {
  const editor = await desktop.open('zenity', ['--text-info', '--editable', '--title', name], new RegExp(name));
  const keymap = await desktop.run('xmodmap', '-pke');
  const text = Array.from({ length: 20_000 }, (_, i) => String.fromCodePoint(0x4e00 + i)).join('');
  const run = await product.submit(
    await product.create({
      name,
      steps: [
        { action: 'window', title: name },
        { action: 'type', text },
      ],
    }),
  );
  await until('keys to be rebound', async () => (await desktop.run('xmodmap', '-pke')) !== keymap);
  await kill();
  expect((await product.ended(run)).status).toBe('interrupted');
  await product.healthy();
  expect(await desktop.run('xmodmap', '-pke')).toBe(keymap);
  await desktop.run('xdotool', 'windowkill', editor.id);
});

test('the private Redis is started again, and queued runs still run', async () => {
  const runs = [await tally(slow, 'a'), await tally(quick, 'b')];
  await untilStep(product, runs[0], 4);
  process.kill(childOf(product.pid, /redis-server/), 'SIGKILL');
  await product.request('POST', `/runs/${runs[0].id}/cancel`);
  expect(await statusesOf(product, runs)).toEqual(['cancelled', 'passed']);
  await expectMarks('a', 'b');
});

test('a frozen app fails its run, and the daemon goes on', async () => {
  const { steps, ...rest } = tallyTask('Into this window only');
  const task = await product.create({
    ...rest,
    steps: [{ action: 'window', class: 'Xfce4-terminal' }, ...steps.slice(1)],
  });
  await desktop.freeze(terminal.pid);
  const frozen = await product
    .ended(await tally(task, 'frozen', { stepTimeoutMs: 3000 }))
    .finally(() => terminal.kill('SIGCONT'));
  expect(frozen).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('not respond') } });
  expect(await statusesOf(product, [await tally(quick, 'thawed')])).toEqual(['passed']);
  await expectMarks('thawed');
});

test('a second daemon on the same home is refused, and harms nothing', async () => {
  const run = await tally(slow, 'a');
  await untilStep(product, run, 4);
  const second = await product.spawnCli(['serve'], { env: { REPRISE_PORT: '0' } }).done;
  expect(second).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Another daemon is using ${product.home}, at ${product.url}`),
  });
  expect((await product.get(`/runs/${run.id}`)).status).toBe('running');
  await product.request('POST', `/runs/${run.id}/cancel`);
  expect(await statusesOf(product, [run, await tally(quick, 'b')])).toEqual(['cancelled', 'passed']);
});

test('a full queue is refused, and old screenshots are pruned', async () => {
  const task = await product.create(pause(0));
  const [old, young] = [await product.play(task), await product.play(task)];
  await product.stop();
  const db = new Sqlite(join(product.home, 'reprise.db'));
  onTestFinished(() => void db.close());
  db.prepare("update runs set created_at = '2001-01-01T00:00:00.000Z' where id != ?").run(young.id);
  db.exec(`
    with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${LIMITS.queuedRuns})
    insert into runs (id, task_id, task_name, task_version, status, queue, expires_at, created_at, params, options, outputs, steps)
    select n, '', '', 1, 'queued', 'elsewhere', 1e15, '', '{}', '{}', '{}', '[]' from numbers`);
  await product.start();
  expectProblem(await product.request('POST', `/tasks/${task.id}/runs`), 429, 'queue_full', `${LIMITS.queuedRuns}`);
  db.exec("delete from runs where queue = 'elsewhere'");
  const kept = () => [old, young].map(({ id }) => existsSync(join(product.home, 'screenshots', id)));
  await expect.poll(kept, { timeout: 10_000 }).toEqual([false, true]);

  await product.stop();
  product.env.REPRISE_SCREENSHOT_MB = '0.000001';
  await product.start();
  await expect.poll(kept, { timeout: 10_000 }).toEqual([false, false]);
  expect((await product.get(`/runs/${old.id}`)).status).toBe('passed');
});

test('on a full disk the run under way ends, new work is refused, and all is well when there is room again', async () => {
  const disk = join(desktop.home, 'disk');
  mkdirSync(disk);
  const namespace = process.getuid() === 0 ? ['-m'] : ['-cm', '--keep-caps'];
  const wrapper = ['unshare', ...namespace, 'sh', '-c', 'mount -t tmpfs -o size=48m tmpfs "$0" && exec "$@"', disk];
  const small = await startProduct(desktop, { REPRISE_HOME: disk }, { wrapper });
  onTestFinished(() => small.stop());
  const gated = await small.create(tallyTask('Gated', { action: 'expect', file: '~/gate' }));
  const runs = [
    await small.submit(gated, { params: { mark: 'a' } }),
    await small.submit(gated, { params: { mark: 'b' } }),
  ];
  await untilStep(small, runs[0], 4);

  const filler = join(`/proc/${small.pid}/root`, disk, 'filler');
  expect(() => writeFileSync(filler, Buffer.alloc(48 * 2 ** 20))).toThrow('ENOSPC');
  expect(statfsSync(filler).bavail).toBeLessThan(2048);
  desktop.write('gate', '');
  expect(await statusesOf(small, runs)).toEqual(['passed', 'passed']);
  expectProblem(await small.request('POST', `/tasks/${gated.id}/runs`, { params: { mark: 'x' } }), 507, 'disk_full');
  expectProblem(await small.request('POST', '/recordings'), 507, 'disk_full');
  expect(await small.must(503, 'GET', '/health')).toEqual({
    status: 'down',
    down: { disk: expect.stringContaining('full') },
  });

  rmSync(filler);
  expect((await small.play(gated, { params: { mark: 'c' } })).status).toBe('passed');

  const person = createPerson(desktop);
  const { id } = await small.must(201, 'POST', '/recordings');
  await person.type('echo d >>~/tally');
  await person.press('Return');
  const frames = async () => (await small.get(`/recordings/${id}/frames`)).items;
  await until('the last frame', async () => (await frames()).some(({ event }) => event.keys === 'Return'));
  expect(() => writeFileSync(filler, Buffer.alloc(48 * 2 ** 20))).toThrow('ENOSPC');
  await person.press('Return');
  await small.must(200, 'POST', `/recordings/${id}/stop`);
  rmSync(filler);
  expect((await small.play(await small.must(201, 'POST', `/recordings/${id}/analyze`))).status).toBe('passed');
  await expectMarks('a', 'b', 'c', 'd', 'd');
});

test('the daemon outlives its X server, and takes work again when one is back', async () => {
  const { DISPLAY: _display, ...bare } = desktop.env;
  const headless = await startProduct({ env: bare }, {}, { args: ['--virtual', '--screen', '640x480'] });
  onTestFinished(() => headless.stop());
  const runs = [
    await headless.submit(await headless.create(pause(60_000))),
    await headless.submit(await headless.create(pause(0))),
  ];
  await untilStep(headless, runs[0]);
  process.kill(childOf(headless.pid, /Xvfb/), 'SIGTERM');
  expect(await headless.ended(runs[0])).toMatchObject({ status: 'failed', error: { code: 'desktop_unavailable' } });
  expect((await headless.ended(runs[1])).status).toBe('passed');

  const children = childrenOf(headless.pid);
  await headless.stop('SIGKILL');
  await allEnd(children);
});

test('the daemon outlives the accessibility bus', async () => {
  const own = await startTestDesktop(SMALL);
  const daemon = await startProduct(own);
  onTestFinished(() => daemon.stop().then(own.closeApps).finally(own.stop));
  const steps = [
    { action: 'window', app: 'mousepad' },
    { action: 'expect', target: { role: 'menu', name: 'File' } },
  ];
  const task = await daemon.create({ name: 'Look', steps });
  expect((await daemon.play(task, { locators: ['atspi'] })).status).toBe('passed');

  const bus = [
    '--session',
    '--print-reply=literal',
    '--dest=org.freedesktop.DBus',
    '/',
    'org.freedesktop.DBus.GetConnectionUnixProcessID',
  ];
  const launcher = Number((await own.run('dbus-send', ...bus, 'string:org.a11y.Bus')).split(' ').at(-1));
  const busDaemon = childOf(launcher, /dbus-(daemon|broker)/);
  process.kill(busDaemon, 'SIGKILL');
  await allEnd([busDaemon, launcher]);
  await own.closeApps();
  expect(await daemon.play(task, { locators: ['atspi'] })).toMatchObject({ status: 'passed' });
});
