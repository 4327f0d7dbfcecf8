// Two desktops that share a Redis with a password and TLS.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { createProduct, type Product, startProduct } from '../support/product.ts';
import { startRedis } from '../support/redis.ts';
import { marksOn, openTerminal, tallyTask } from '../support/tally.ts';
import { SMALL, statusesOf, untilStep } from './common.ts';

const PASSWORD = 'redis-password-9f3';

let redis: Awaited<ReturnType<typeof startRedis>>;
let settings: NodeJS.ProcessEnv;
let desktops: TestDesktop[];
let north: Product;
let south: Product;
let quick: { id: string };
let gated: { id: string };

const tally = (task: { id: string }, mark: string, where = {}) => north.submit(task, { params: { mark }, ...where });
const expectMarks = (...marks: string[][]) =>
  expect.poll(() => desktops.map(marksOn), { timeout: 10_000 }).toEqual(marks);
const openGate = () => desktops.map((desktop) => desktop.write('gate', 'open'));
const fleetOf = async (product: Product) =>
  (await product.get('/desktops')).items.map(({ name, status }) => `${name} ${status}`).join();
const bothIdle = () => until('both desktops', async () => (await fleetOf(north)) === 'north idle,south idle');

beforeAll(async () => {
  desktops = await Promise.all([startTestDesktop(SMALL), startTestDesktop(SMALL)]);
  const [certificate, key] = ['cert.pem', 'key.pem'].map((name) => join(desktops[0].home, name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1';
  await desktops[0].run('openssl', ...request.split(' '), '-out', certificate, '-keyout', key);
  const tls = ['--tls-cert-file', certificate, '--tls-key-file', key, '--tls-auth-clients', 'no'];
  redis = await startRedis((port) => ['--port', '0', '--tls-port', `${port}`, ...tls, '--requirepass', PASSWORD]);
  settings = {
    REPRISE_REDIS_URL: `rediss://:${PASSWORD}@127.0.0.1:${redis.port}`,
    REPRISE_REDIS_CA: certificate,
    REPRISE_POOLS: 'front: office',
  };
  [north, south] = await Promise.all(
    ['north', 'south'].map(async (name, i) => {
      await openTerminal(desktops[i]);
      return startProduct(desktops[i], { ...settings, REPRISE_DESKTOP: name });
    }),
  );
  quick = await north.create(tallyTask('Quick'));
  gated = await north.create(tallyTask('Gated', { action: 'expect', file: '~/gate', equals: 'open' }));
  await bothIdle();
});

afterEach(async () => {
  await bothIdle();
  for (const desktop of desktops) for (const file of ['tally', 'gate']) desktop.write(file, '');
  expect(north.log() + south.log()).not.toContain(PASSWORD);
});

afterAll(async () => {
  await Promise.all([north?.stop(), south?.stop()]);
  await Promise.all([redis?.kill(), ...desktops.map((desktop) => desktop.closeApps().finally(desktop.stop))]);
});

test("a named desktop does the run, and the task's daemon has its events and screenshots", async () => {
  const run = await north.play(quick, { params: { mark: 'far' }, desktop: 'south' });
  expect(run).toMatchObject({ status: 'passed', desktop: 'south' });
  await expectMarks([], ['far']);
  expect((await north.events(run)).at(-1)).toMatchObject({ type: 'run.finished', status: 'passed' });
  expect((await north.request('GET', `/runs/${run.id}/screenshots/${run.steps[2].screenshots?.after}`)).type).toBe(
    'image/jpeg',
  );
  expect((await south.get('/runs')).items).toEqual([]);
});

test("setup tries the fleet's Redis, and says why it cannot be used", async () => {
  const setup = async (env = {}) => (await north.spawnCli(['setup', '--yes'], { env }).done).stdout;
  expect(await setup()).toMatch(/^ok +Redis +the fleet's answers/m);
  const REPRISE_REDIS_URL = settings.REPRISE_REDIS_URL.replace(PASSWORD, 'mistyped');
  expect(await setup({ REPRISE_REDIS_URL })).toMatch(/^failed +Redis +WRONGPASS/m);
});

test('a pool shares its runs, and a remote run can be cancelled', async () => {
  const runs = [];
  for (const mark of 'abc') runs.push(await tally(gated, mark, { pool: 'front: office' }));
  for (const run of runs.slice(0, 2)) await untilStep(north, run, 4);
  await until('both to say so', async () => (await fleetOf(south)) === 'north running,south running');
  const { items } = await north.get('/runs?status=running');
  const remote = items.find(({ desktop }) => desktop === 'south');
  await north.request('POST', `/runs/${remote.id}/cancel`);
  await untilStep(north, runs[2], 4);
  openGate();
  expect(await statusesOf(north, runs)).toEqual(runs.map(({ id }) => (id === remote.id ? 'cancelled' : 'passed')));
  await expectMarks([remote.params.mark === 'a' ? 'b' : 'a'], [remote.params.mark, 'c']);
});

test.each([
  ['is killed and comes back empty', () => redis.kill(), () => redis.start()],
  ['stops answering for a while', () => redis.signal('SIGSTOP'), () => redis.signal('SIGCONT')],
])('when Redis %s, no run or event is lost or repeated', async (_, down, up) => {
  const there = { desktop: 'south' };
  const runs = [await tally(gated, 'a', there), await tally(quick, 'b', there)];
  await untilStep(north, runs[0], 4);
  await down();
  runs.push(await tally(quick, 'c', there));
  openGate();
  await until('/health to say so', async () => (await north.request('GET', '/health')).json.down?.redis);
  await up();
  expect(await statusesOf(north, runs)).toEqual(['passed', 'passed', 'passed']);
  await expectMarks([], ['a', 'b', 'c']);
  const finished = (await north.events(runs[0])).filter(({ type }) => type === 'step.finished');
  expect(finished.map(({ order }) => order)).toEqual([1, 2, 3, 4]);
});

test("a remote run outlives its owner's crash, and `play` follows it to its end", async () => {
  const play = north.spawnCli(['play', 'Gated', '--desktop', 'south', '--param', 'mark=a']);
  await until('the third step', () => /3 +passed/.test(play.seen.stdout));
  const queued = await tally(quick, 'b', { desktop: 'south' });
  await north.stop('SIGKILL');
  openGate();
  await north.start();
  const { code, stdout } = await play.done;
  expect([code, stdout.match(/\d(?= +passed)/g)]).toEqual([0, ['1', '2', '3', '4']]);
  expect(await statusesOf(north, [queued])).toEqual(['passed']);
  await expectMarks([], ['a', 'b']);
});

test('the run of a desktop that dies is interrupted, and others wait for its return or time out', async () => {
  const there = { desktop: 'south' };
  const runs = [await tally(gated, 'a', there), await tally(quick, 'b', there)];
  await untilStep(north, runs[0], 4);
  await south.stop('SIGKILL');
  const late = await north.ended(await tally(quick, 'late', { ...there, queueTimeoutMs: 100 }));
  expect(late.error).toEqual({ code: 'not_taken', message: expect.stringContaining('"south"') });
  await south.start();
  expect(await statusesOf(north, runs)).toEqual(['interrupted', 'passed']);
  await expectMarks([], ['a', 'b']);
});

test("without the fleet's key a job is never run, and a daemon is no member", async () => {
  const connection = new Redis(settings.REPRISE_REDIS_URL, { tls: { ca: readFileSync(settings.REPRISE_REDIS_CA) } });
  onTestFinished(() => connection.disconnect());
  await north.play(quick, { params: { mark: 'a' } });
  const name = `replay-${readFileSync(join(north.home, 'id'), 'utf8').trim()}`;
  const [prefix] = (await connection.keys(`*:${name}:*`))[0].split(':');
  await new Queue(name, { connection, prefix }).add('ticket', { task: tallyTask('Unsealed'), params: { mark: 'x' } });
  await north.play(quick, { params: { mark: 'b' } });
  await expectMarks(['a', 'b'], []);
  expect(north.log()).toContain("not sealed with the fleet's key");

  const stranger = await createProduct(desktops[1], {
    ...settings,
    REPRISE_DESKTOP: 'stranger',
    REPRISE_FLEET_KEY: 'another',
  });
  onTestFinished(() => stranger.stop());
  await stranger.start();
  await until('itself alone', async () => (await fleetOf(stranger)) === 'stranger idle');
});

test('a file and a stored secret reach an isolated run of the pool, and its file comes back', async () => {
  const bytes = randomBytes(2.5 * 2 ** 20);
  const { id } = await north.must(201, 'POST', '/files?name=in%20put.bin', bytes);
  await north.must(204, 'PUT', '/secrets/door', { value: 'fig-heron' });
  const task = await north.create({
    name: 'Carry',
    params: { doc: { file: true }, pin: { secret: true, from: 'door' } },
    steps: [{ action: 'script', run: 'cp "$1" . && echo "$2" > pin', args: ['{{doc}}', '{{pin}}'] }],
    artifacts: ['~/*.bin'],
  });
  for (const where of [{ desktop: 'south' }, { pool: 'front: office', isolated: true }]) {
    const run = await north.play(task, { params: { doc: id }, ...where });
    expect(desktops[run.desktop === 'north' ? 0 : 1].read('pin')).toBe('fig-heron\n');
    expect((await north.request('GET', `/runs/${run.id}/artifacts/in%20put.bin`)).bytes.equals(bytes)).toBe(true);
  }
});
