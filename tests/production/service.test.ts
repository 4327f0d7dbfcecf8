// Tokens, webhooks, the end of data, backups and the API's description, on one daemon.
import { closeSync, existsSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { parse } from 'yaml';
import { expectProblem, pause, SMALL, untilStep } from '../daemon/common.ts';
import { storedAnywhere, useStage } from '../replay/stage.ts';
import { createProduct } from '../support/product.ts';
import { startReceiver } from '../support/receiver.ts';
import { until } from '../support/wait.ts';

const stage = useStage(SMALL);
const spec = parse(readFileSync('openapi.yaml', 'utf8'));
const OPERATIONS = Object.entries(spec.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, it]) => ({ ...it, path, method: method.toUpperCase() })),
);

const scripted = (name: string, run: string, more = {}) =>
  stage.product.create({ name, steps: [{ action: 'script', run }], ...more });

test('a narrow token is refused every route but those of its own runs', async () => {
  const { product } = stage;
  const [mine, other] = await Promise.all([
    product.create({ ...pause(0), params: { who: {} } }),
    product.create(pause(0)),
  ]);
  const token = (await product.cli('token', 'create', 'ci', mine.name)).stdout.trim();
  const as = { authorization: `Bearer ${token}` };
  const foreign = await product.must(
    200,
    'POST',
    `/tasks/${mine.id}/runs?wait=true`,
    { params: { who: 'boss' } },
    { 'idempotency-key': 'same' },
  );
  const open = [];
  for (const { method, path, operationId } of OPERATIONS) {
    const url = path.replace('{id}', path.startsWith('/runs') ? foreign.id : other.id).replace(/\{\w+\}/g, '1');
    if (![403, 404].includes((await product.request(method, url, undefined, as)).status)) open.push(operationId);
  }
  expect(open.sort()).toEqual(['followEvents', 'getAbout', 'getHealth', 'listRuns', 'redeemTicket']);
  for (const more of [
    { to: 1 },
    { dryRun: true },
    { verify: false },
    { outputs: { who: 'x' } },
    { isolated: true },
    { pointer: 'own' },
  ])
    expectProblem(
      await product.request('POST', `/tasks/${mine.id}/runs`, more, as),
      403,
      'not_allowed',
      Object.keys(more)[0],
    );

  const socket = new WebSocket(`${product.url.replace('http', 'ws')}/events?after=0&token=${token}`);
  const heard = new Set();
  socket.on('message', (data) => heard.add(JSON.parse(String(data)).runId));
  const played = await product.spawnCli(['play', mine.name, '--json', '--idempotency-key', 'same'], {
    env: { REPRISE_TOKEN: token, REPRISE_PARAM_WHO: 'boss' },
  }).done;
  const own = JSON.parse(played.stdout);
  expect([own.status, own.startedBy, foreign.startedBy, own.id === foreign.id]).toEqual([
    'passed',
    'ci',
    'main',
    false,
  ]);
  expect((await product.must(200, 'GET', '/runs', undefined, as)).items.map(({ id }) => id)).toEqual([own.id]);
  expect((await product.get(`/tasks/${mine.id}/versions`)).items[0].createdBy).toBe('main');
  expect(storedAnywhere(stage, token)).toEqual([]);

  await product.must(204, 'DELETE', '/tokens/ci');
  const reissue = async (task: string) => ({
    authorization: `Bearer ${(await product.must(201, 'POST', '/tokens', { name: 'ci', run: [task] })).token}`,
  });
  const forOther = await reissue(other.name);
  expect((await product.must(200, 'GET', '/runs', undefined, forOther)).items).toEqual([]);
  await product.must(404, 'GET', `/runs/${own.id}`, undefined, forOther);
  await product.must(200, 'POST', `/tasks/${other.id}/runs?wait=true`, {}, forOther);
  await until('the socket to close', () => socket.readyState === WebSocket.CLOSED);
  expect([...heard]).toEqual([own.id]);
  await product.cli('token', 'remove', 'ci');
  await product.must(200, 'GET', `/runs/${own.id}`, undefined, await reissue(mine.name));
  await product.must(204, 'DELETE', '/tokens/ci');
  expectProblem(await product.request('POST', '/tokens', { name: 'main', run: [mine.name] }), 409, 'name_taken');
});

test('a webhook hears of each ending that it asked for, signed, after a refusal and across a crash', async () => {
  const { product } = stage;
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  receiver.answer = () => [receiver.calls.length === 1 ? 503 : 204];
  const hook = await product.must(201, 'POST', '/webhooks', {
    url: `${receiver.url}/key-in-path`,
    status: ['failed', 'interrupted'],
  });
  await product.play(await scripted('Fine', 'true'));
  await product.play(await product.create({ name: 'Dry', steps: [{ action: 'window', title: 'None' }] }), {
    dryRun: true,
  });
  await product.play(await scripted('Broken', 'false'));
  await until('the refusal', async () => (await product.get('/webhooks')).items[0].lastError === 'It answered 503');
  await untilStep(product, await product.submit(await product.create({ ...pause(60_000), name: 'Cut' })));
  await product.stop('SIGKILL');
  await product.start();
  await until(
    'all to be delivered',
    async () => receiver.calls.length >= 3 && (await product.get('/webhooks')).items[0].pending === 0,
  );
  const messages = new Map(
    receiver.calls.map(({ body, headers }) => [
      headers['webhook-id'],
      new Webhook(hook.secret).verify(body, headers).data,
    ]),
  );
  expect([...messages.values()].map(({ taskName, status }) => `${taskName} ${status}`)).toEqual([
    'Broken failed',
    'Cut interrupted',
  ]);
  expect([hook.secret, 'key-in-path'].flatMap((it) => storedAnywhere(stage, it))).toEqual([]);
  await product.must(204, 'DELETE', `/webhooks/${hook.id}`);
});

test("a task's queued runs are cancelled at once, and an ended run is deleted with its files", async () => {
  const { product } = stage;
  const task = await scripted('Slow', 'echo x > slow.txt; until [ -e go ]; do sleep 0.05; done', {
    artifacts: ['~/slow.txt'],
  });
  const [first, ...queued] = [await product.submit(task), await product.submit(task), await product.submit(task)];
  await until('the file', () => stage.desktop.read('slow.txt'));
  expect((await product.cli('cancel', '--queued', 'Slow')).stdout).toBe('Cancelled 2 queued runs.\n');
  expectProblem(await product.request('DELETE', `/runs/${first.id}`), 409, 'in_use');
  stage.desktop.write('go', '');
  await product.ended(first);
  const folders = ['screenshots', 'artifacts'].map((it) => join(product.home, it, first.id));
  expect(folders.map(existsSync)).toEqual([true, true]);
  for (const { id } of [first, queued[1]]) expect((await product.cli('delete', id)).code).toBe(0);
  expect(folders.map(existsSync)).toEqual([false, false]);
  expect((await product.get('/tasks')).items.find(({ id }) => id === task.id).lastRun).toMatchObject({
    id: queued[0].id,
    status: 'cancelled',
  });
});

test('every example of the API runs', async () => {
  const { product } = stage;
  const ids = { '/tasks': 'Greet', '/secrets': 'erp', '/desktop': 'screen_info' };
  const order = [
    'createTask',
    'updateTask',
    'rollBackTask',
    'startRun',
    'importTask',
    'putSecret',
    'createToken',
    'callTool',
    'startRecording',
    'markRecording',
    'analyzeRecording',
    'createWebhook',
  ];
  const withExample = OPERATIONS.filter(({ requestBody }) => requestBody?.content['application/json']?.example);
  expect(withExample.map(({ operationId }) => operationId).filter((id) => !order.includes(id))).toEqual([]);
  expect(new Set(OPERATIONS.map(({ operationId }) => operationId)).size).toBe(OPERATIONS.length);
  await stage.desktop.open('mousepad', [], /Mousepad/);
  for (const { method, path, operationId, requestBody } of order.flatMap((id) =>
    withExample.filter((it) => it.operationId === id),
  )) {
    if (operationId === 'markRecording') await stage.person.hover({ role: 'menu', name: 'File' });
    if (operationId === 'analyzeRecording') {
      await stage.person.type('x');
      await product.must(200, 'POST', `/recordings/${ids['/recordings']}/stop`);
    }
    const url =
      path.replace(/\{\w+\}/, ids[`/${path.split('/')[1]}`]) + (operationId === 'startRun' ? '?wait=true' : '');
    const answer = await product.request(method, url, requestBody.content['application/json'].example);
    expect(answer.status, `${operationId}: ${answer.text}`).toBeLessThan(300);
    if (operationId === 'startRun') expect(answer.json.outputs).toEqual({ greeting: 'Hello, world' });
    if (operationId === 'startRecording') ids['/recordings'] = answer.json.id;
    if (operationId === 'createWebhook') await product.must(204, 'DELETE', `/webhooks/${answer.json.id}`);
  }
});

test('a backup restores with its secrets, and repeats no run that was waiting; old data then expires', async () => {
  const { product, desktop } = stage;
  await product.must(204, 'PUT', '/secrets/door', { value: 'fig-heron' });
  const task = await product.create({
    name: 'Unlock',
    params: { pin: { secret: true, from: 'door' } },
    steps: [{ action: 'script', run: 'echo "$1" >> pins', args: ['{{pin}}'] }],
  });
  const past = await product.play(task);
  await product.submit(await product.create({ name: 'Gate', steps: [{ action: 'expect', file: 'gate' }] }));
  const waiting = await product.submit(task);
  expect((await product.cli('backup', 'all.tar.gz')).code).toBe(0);
  desktop.write('gate', '');
  await product.ended(waiting);
  expect(await product.cli('restore', 'all.tar.gz')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not empty'),
  });

  const heir = await createProduct(desktop);
  onTestFinished(() => heir.stop());
  expect(await heir.cli('restore', 'pins')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot be restored'),
  });
  expect((await heir.cli('restore', 'all.tar.gz')).code).toBe(0);
  await heir.start();
  expect([await heir.get(`/runs/${past.id}`), (await heir.get(`/runs/${waiting.id}`)).status]).toEqual([
    past,
    'interrupted',
  ]);
  await heir.must(200, 'GET', `/runs/${past.id}/screenshots/1.jpg`);
  await heir.play(task);
  expect(desktop.read('pins')).toBe('fig-heron\n'.repeat(3));

  await heir.stop();
  Object.assign(heir.env, { REPRISE_RUN_DAYS: '0.0000001', REPRISE_RECORDING_DAYS: '0.0000001', REPRISE_RUN_DAY: '1' });
  await heir.start();
  await until(
    'all to expire',
    async () => !(await heir.get('/runs')).items.length && !(await heir.get('/recordings')).items.length,
  );
  expect(heir.log()).toContain(
    'REPRISE_RUN_DAY is no setting of Reprise, and does nothing. The nearest is REPRISE_RUN_DAYS',
  );
});

test('a damaged database is named with its remedy, and a newer one is left alone', async () => {
  const { product } = stage;
  const file = join(product.home, 'reprise.db');
  const overwrite = (offset: number) => {
    const descriptor = openSync(file, 'r+');
    writeSync(descriptor, Buffer.alloc(200, 0x55), 0, 200, offset);
    closeSync(descriptor);
  };
  await product.stop();
  const change = (sql: string) => new Sqlite(file).exec(sql).close();
  change("insert into __drizzle_migrations (hash, created_at) values ('later', 9e15)");
  expect(await product.cli('serve')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('written by a newer release'),
  });
  change("delete from __drizzle_migrations where hash = 'later'");

  // Nothing reads this table at the start, so only the check of the whole file can find the damage.
  const db = new Sqlite(file);
  const offset =
    (db.prepare("select rootpage from sqlite_master where name = 'secrets'").pluck().get() - 1) *
    db.pragma('page_size', { simple: true });
  db.close();
  overwrite(offset);
  await product.start({ healthy: false });
  const named = new RegExp(`${file} is damaged.*reprise restore`);
  await until('/health to say so', async () =>
    named.test((await product.request('GET', '/health')).json.down?.database),
  );
  expectProblem(await product.request('GET', '/secrets'), 503, 'unavailable', 'is damaged');
  await product.stop();
  overwrite(0);
  expect(await product.cli('serve')).toMatchObject({ code: 2, stderr: expect.stringMatching(named) });
});

test('no union of the API holds itself, because the types that are generated of one do not compile', () => {
  const holdsItself = ([name, { anyOf = [] }]) =>
    anyOf.some((it) => [it.items, it.additionalProperties].some((inner) => inner?.$ref?.endsWith(`/${name}`)));
  expect(Object.entries(spec.components.schemas).filter(holdsItself)).toEqual([]);
});
