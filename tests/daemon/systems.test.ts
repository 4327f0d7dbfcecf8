// Where Reprise meets other programs: apps that do not start, Redis Cluster, systemd's timers and Docker's limits.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { createProduct, freePort, type Product, startProduct } from '../support/product.ts';
import { startRedis } from '../support/redis.ts';
import { pause, SMALL } from './common.ts';

const run = promisify(execFile);

let desktop: TestDesktop;
let product: Product;

beforeAll(async () => {
  desktop = await startTestDesktop(SMALL);
  product = await startProduct(desktop);
});

afterAll(async () => {
  await product?.stop();
  await desktop?.closeApps();
  await desktop?.stop();
});

test.each([
  ['exit 3', 'ended with status 3 and showed no window'],
  ['kill -TERM $$', 'ended with SIGTERM and showed no window'],
  ['exit 0', 'was started'],
])('an app that shows no window and does `%s` is quoted, but for secrets', async (ending, words) => {
  const args = ['-c', `echo "no licence for $0" >&2; ${ending}`, '{{key}}'];
  const task = await product.create({
    name: ending,
    params: { key: { secret: true } },
    steps: [{ action: 'window', app: 'dash', args }],
  });
  // An app that ends well may have handed over to another process, so that step takes all of its time.
  const stepTimeoutMs = ending === 'exit 0' ? 3000 : 30_000;
  const { error } = await product.play(task, { params: { key: 'hunter-2000' }, stepTimeoutMs });
  expect(error).toMatchObject({
    code: 'app_not_started',
    message: expect.stringContaining(`${words}. It said: no licence for`),
  });
  expect(error.message).not.toContain('hunter-2000');
});

test("no tool's schema has a pattern that only JavaScript reads, and names are still checked", async () => {
  expect(JSON.stringify(await product.get('/desktop/tools'))).not.toContain('\\p{');
  const answer = await product.request('POST', '/desktop/tools/save_task', { name: 'A', params: { '1 x': 'a' } });
  expect([answer.status, answer.json.detail]).toEqual([400, expect.stringContaining('1 x')]);
});

test('Redis Cluster is refused at the start, by setup, and in /health if it comes up later', async () => {
  const nodes = join(desktop.home, 'nodes.conf');
  const cluster = ['--cluster-enabled', 'yes', '--cluster-config-file', nodes, '--cluster-port', `${await freePort()}`];
  const redis = await startRedis((port) => ['--port', `${port}`, ...cluster]);
  onTestFinished(() => redis.kill());
  await run('redis-cli', ['-p', `${redis.port}`, 'cluster', 'addslotsrange', '0', '16383']);
  const other = await createProduct(desktop, { REPRISE_REDIS_URL: redis.url });
  onTestFinished(() => other.stop());
  expect(await other.cli('serve')).toMatchObject({ code: 2, stderr: expect.stringContaining('in cluster mode') });
  expect((await other.cli('setup', '--yes')).stdout).toMatch(/^failed +Redis +Redis is in cluster mode/m);

  await redis.kill();
  await other.start({ healthy: false });
  await redis.start();
  const health = () => other.request('GET', '/health');
  await until('/health to say so', async () => (await health()).json.down.redis.includes('in cluster mode'));
  expect((await health()).status).toBe(503);
});

test('a schedule has its parameters, is listed, and can be removed after its task', async () => {
  const units = join(desktop.env.XDG_CONFIG_HOME, 'systemd/user');
  const task = await product.create(pause(0, { params: { größe: {}, note: {}, pin: { secret: true } } }));
  const schedule = (...words: string[]) => product.cli('service', 'schedule', ...words, '--no-start');
  const listed = async () => JSON.parse((await schedule('--json')).stdout);
  const params = { größe: '50% of $HOME', note: 'a "b" \\ c\nd=%%' };
  const flags = Object.entries(params).flatMap(([name, value]) => ['--param', `${name}=${value}`]);

  for (const [words, fault] of [
    [['daily', '-p', 'size=1'], 'no parameter "size"'],
    [['daily', '-p', 'pin=1'], 'pin is secret'],
    [['-p', 'note=1'], 'needs a task and a time'],
  ]) {
    expect(await schedule(task.name, ...words)).toMatchObject({ code: 2, stderr: expect.stringContaining(fault) });
  }
  expect(await listed()).toEqual([]);
  expect((await schedule(task.name, 'daily', '-p', 'note=1')).stderr).toContain('It needs größe, pin:');
  expect((await schedule(task.name, '2099-01-02 03:04 UTC', ...flags)).code).toBe(0);

  const service = `reprise-task@${task.id}.service`;
  const dropIn = join(units, `${service}.d/schedule.conf`);
  writeFileSync(dropIn, readFileSync(dropIn, 'utf8').replace(process.execPath, '/moved/node'));
  await product.cli('service', 'install', '--no-start');
  // At this level systemd prints the command as it has read it, quoted for a shell. `$$` becomes `$` only at the start.
  const env = { ...product.env, SYSTEMD_LOG_LEVEL: 'debug' };
  const { stdout } = await run('systemd-analyze', ['--user', '--recursive-errors=no', 'verify', service], { env });
  const command = /Command Line: (.*)/.exec(stdout)[1].replaceAll('\\$\\$', '\\$').replace('c\\nd', 'c\nd');
  const played = await run('sh', ['-c', command], { env: { ...product.env, REPRISE_PARAM_PIN: '4711-4711' } });
  expect((await product.get(`/runs/${/run (\S+)$/m.exec(played.stdout)[1]}`)).params).toMatchObject(params);

  const next = '2099-01-02T03:04:00.000Z';
  expect(await listed()).toEqual([
    { taskId: task.id, taskName: task.name, when: '2099-01-02 03:04 UTC', params, enabled: false, next },
  ]);
  mkdirSync(join(units, 'timers.target.wants'));
  symlinkSync('../reprise-task@.timer', join(units, `timers.target.wants/reprise-task@${task.id}.timer`));
  expect((await schedule(task.name)).stdout).toMatch(/^Pause \d+ +2099-01-02 03:04 UTC +2099-01-0.* größe='50% of/m);

  await product.must(204, 'DELETE', `/tasks/${task.id}`);
  expect((await schedule(task.id, 'never')).code).toBe(0);
  expect(await listed()).toEqual([]);
});

test("the image turns Chromium's sandbox off just where no user namespace can be made", async () => {
  const script = ['sh', '-c', '. docker/chromium-sandbox.sh; echo $CHROMIUM_FLAGS'];
  const flagsOf = async ([command, ...args]: string[]) => (await run(command, args)).stdout.trim();
  const allowed = await run('unshare', ['--user', 'true']).then(Boolean, () => false);
  expect(await flagsOf(script)).toBe(allowed ? '' : '--no-sandbox');
  // The kernel gives no further namespace to a user who has no id in the first one.
  expect(await flagsOf(allowed ? ['unshare', '--user', ...script] : script)).toBe('--no-sandbox');
});
