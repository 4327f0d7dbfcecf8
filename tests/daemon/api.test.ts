// The API as curl, a pipeline and a dashboard meet it.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { LIMITS, Run, RunEvent, Task, TaskSummary } from '@reprise/schema';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { type Product, startProduct, TOKEN } from '../support/product.ts';
import { expectProblem, pause, readJunit, SMALL, statusesOf, untilStep } from './common.ts';

const READER = { authorization: 'Bearer read-only-token' };
const YAML = { 'content-type': 'application/yaml' };

let desktop: TestDesktop;
let product: Product;

beforeAll(async () => {
  desktop = await startTestDesktop(SMALL);
  product = await startProduct(desktop, {
    REPRISE_READ_TOKEN: 'read-only-token',
    REPRISE_ALLOWED_ORIGINS: 'https://ops.test',
    REPRISE_ALLOWED_HOSTS: 'desk.test',
    REPRISE_LOG_LEVEL: 'debug',
  });
});

afterAll(async () => {
  await product?.stop();
  await desktop?.stop();
});

describe('trust', () => {
  test('every documented route but the public ones needs the token, and the read token cannot act', async () => {
    const { paths } = await (await fetch(`${product.url}/docs/json`)).json();
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method.toUpperCase(), path.replace(/\{\w+\}/g, 'x')]),
    );
    expect(routes.length).toBeGreaterThan(25);
    for (const [method, path] of routes.filter(([, it]) => !['/health', '/tickets/redeem'].includes(it))) {
      expectProblem(
        await product.request(method, `${path}?token=${TOKEN}`, undefined, { authorization: 'Bearer no' }),
        401,
        'unauthorized',
      );
      if (method !== 'GET') expectProblem(await product.request(method, path, undefined, READER), 403, 'read_only');
    }
    expect((await fetch(`${product.url}/tasks?token=${TOKEN}`)).status).toBe(401);
    expect(await product.must(200, 'GET', '/about', undefined, READER)).toMatchObject({ access: 'read' });
    expect(await (await fetch(`${product.url}/docs`)).text()).toContain('Reprise API');
  });

  test('foreign origins and hosts are refused, and allowed ones are not', async () => {
    for (const origin of ['https://elsewhere.test', 'null', 'http://127.0.0.1:1']) {
      expectProblem(await product.request('GET', '/tasks', undefined, { origin }), 403, 'foreign_origin', origin);
    }
    await product.must(200, 'GET', '/tasks', undefined, { origin: product.url });
    const headers = { origin: 'https://ops.test', 'access-control-request-method': 'POST' };
    const preflight = await fetch(`${product.url}/tasks`, { method: 'OPTIONS', headers });
    expect([preflight.status, preflight.headers.get('access-control-allow-origin')]).toEqual([204, 'https://ops.test']);
    const statusAt = async (host: string) =>
      (await once(get(`${product.url}/health`, { headers: { host } }), 'response'))[0].resume().statusCode;
    expect([await statusAt('elsewhere.test'), await statusAt('Desk.test:443')]).toEqual([403, 200]);
  });

  test('no token or secret reaches the log, an answer or the disk', async () => {
    const secret = 'k7-never-stored-x2';
    const blocker = await product.submit(await product.create(pause(60_000)));
    const task = await product.create(pause(0, { params: { password: { secret: true } } }));
    const queued = await product.submit(task, { params: { password: secret } }, { 'idempotency-key': 'k' });
    const files = readdirSync(product.home, { recursive: true }).map((name) => join(product.home, name));
    expect(files.filter((file) => statSync(file).isFile() && readFileSync(file).includes(secret))).toEqual([]);
    await product.must(200, 'POST', `/runs/${blocker.id}/cancel`);
    const events = await (await product.subscribe(`/runs/${queued.id}/events?token=${TOKEN}`)).closed;
    const broken = await product.request('POST', `/tasks/${task.id}/runs`, `{"params": {"password": ${secret}}}`);
    const seen = JSON.stringify([events, await product.ended(queued), broken.text, product.log()]);
    expect([events.at(-1).status, seen.includes(secret), seen.includes(TOKEN)]).toEqual(['passed', false, false]);
    expect(statSync(product.home).mode & 0o077).toBe(0);
  });
});

describe('bad input', () => {
  const steps = (...list: object[]) => ({ name: 'Bad', steps: list });

  test.each([
    ['broken JSON', '{"name": ', 400, 'malformed_body', 'JSON'],
    ['deep JSON', `{"steps":${'['.repeat(1e5)}`, 400, 'malformed_body', 'nested'],
    ['an unknown action', steps({ action: 'jump' }), 400, 'invalid_request', 'steps[0].action'],
    ['an unknown field', steps({ action: 'wait', ms: 1, sm: 2 }), 400, 'invalid_request', '"sm"'],
    ['a bad chord', steps({ action: 'key', keys: 'ctrl+foo' }), 400, 'invalid_request', 'steps[0].keys'],
    [
      'too many steps',
      steps(...Array(LIMITS.steps + 1).fill({ action: 'wait', ms: 1 })),
      400,
      'invalid_request',
      '2000',
    ],
  ])('%s', async (_, body, ...problem) => expectProblem(await product.request('POST', '/tasks', body), ...problem));

  test.each([
    ['name: x\nsteps:\n  - action: wait\n    ms: soon\n', 'line 4: steps[0].ms'],
    ['name: x\nname: y\n', 'line 2'],
    [`steps: ${'['.repeat(1e5)}`, 'nested'],
  ])('YAML faults are named by line (%#)', async (body, mention) => {
    expect((await product.must(400, 'POST', '/tasks', body, YAML)).detail).toContain(mention);
  });

  test('a body past the limit is refused before it is sent', async () => {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-length': LIMITS.bodyBytes + 1 };
    const request = get(`${product.url}/tasks`, { method: 'POST', headers }).on('error', () => {});
    expect((await once(request, 'response'))[0].resume().statusCode).toBe(413);
  });

  test('a bad run request starts nothing', async () => {
    const type = { action: 'type', text: '{{customer}}', target: { role: 'entry' } };
    const { id } = await product.create({ name: 'Form', params: { customer: {} }, steps: [type] });
    const params = { customer: 'a' };
    for (const [body, code, mention] of [
      [undefined, 'invalid_param', 'customer'],
      [{ params: { ...params, constructor: 'b' } }, 'invalid_param', 'constructor'],
      [{ params: { customer: 'a\nb' } }, 'invalid_param', 'Enter'],
      [{ params: { customer: 'a'.repeat(LIMITS.paramLength + 1) } }, 'invalid_request', 'params.customer'],
      [{ params, verfy: false }, 'invalid_request', 'verfy'],
      [{ params, from: 2 }, 'invalid_request', 'from'],
      [{ params, desktop: 'west' }, 'unknown_desktop', 'west'],
      [{ params, pool: 'office' }, 'unknown_desktop', 'office'],
    ] as const) {
      expectProblem(await product.request('POST', `/tasks/${id}/runs`, body), 400, code, mention);
    }
    expectProblem(await product.request('POST', '/tasks/none/runs'), 404, 'not_found', 'none');
    expect((await product.get(`/runs?task=${id}`)).items).toEqual([]);
  });
});

describe('tasks', () => {
  test('YAML from any editor keeps values as typed, and a task is found by any name', async () => {
    const name = 'Q&A/50% ?#é日';
    const yaml = `\ufeffname: "${name}"\r\nparams:\r\n  code: { default: 007 }\r\nsteps:\r\n  - { action: type, text: 1.50 }\r\n`;
    const task = await product.must(201, 'POST', '/tasks', Buffer.from(yaml, 'utf16le'), YAML);
    expect(Task.parse(task)).toMatchObject({ name, params: { code: { default: '007' } }, steps: [{ text: '1.50' }] });
    const path = `/tasks/${encodeURIComponent(name)}`;
    const fetched = await product.must(200, 'GET', path, undefined, { accept: 'application/yaml' });
    expect(await product.must(200, 'PUT', path, fetched, YAML)).toEqual(task);
    expectProblem(await product.request('POST', '/tasks', pause(1, { name })), 409, 'name_taken', name);
  });

  test('each change is a version with its reason and diff, and can be rolled back', async () => {
    const feed = await product.subscribe('/events');
    const first = await product.create(pause(100));
    const path = `/tasks/${first.id}`;
    const edited = {
      ...first,
      steps: [
        { ...first.steps[0], ms: 250 },
        { action: 'wait', ms: 0 },
      ],
    };
    const second = await product.must(200, 'PUT', `${path}?reason=Slower`, edited);
    expect(second.steps.map(({ id }) => id)).toEqual(first.steps.map(({ id }) => id));
    expect(second.steps[0].description).not.toBe(first.steps[0].description);
    expectProblem(await product.request('PUT', path, edited), 409, 'version_conflict', 'version 2');
    expect(await product.must(200, 'POST', `${path}/rollback`, { version: 1 })).toMatchObject({
      version: 3,
      steps: first.steps,
    });
    const { items } = await product.get(`${path}/versions`);
    expect(items.map(({ reason }) => reason)).toEqual(['Rolled back to version 1', 'Slower', 'Created']);
    expect(items[1].diff).toMatch(/^-\s+ms: 100$[\s\S]*^\+\s+ms: 250$/m);
    expect(await product.get(`${path}/versions/2`)).toEqual(second);

    await product.must(204, 'DELETE', path);
    await until('the events', () => feed.events.length === 4);
    expect(feed.events.map(({ type }) => type)).toEqual([
      'task.created',
      'task.updated',
      'task.updated',
      'task.deleted',
    ]);
    const resumed = await product.subscribe(`/events?after=${feed.events[1].cursor}`);
    await expect.poll(() => resumed.events).toEqual(feed.events.slice(2));
    for (const { socket } of [feed, resumed]) socket.close();
  });

  test('lists are paged, newest first, and tell how a task is doing', async () => {
    const task = await product.create(pause(0));
    const ids = [];
    for (let i = 0; i < 3; i++) ids.unshift((await product.play(task)).id);
    const one = await product.get(`/runs?task=${task.name}&status=passed&limit=2`);
    const two = await product.get(`/runs?task=${task.name}&limit=2&cursor=${one.next}`);
    expect([[...one.items, ...two.items].map(({ id }) => id), two.next]).toEqual([ids, null]);
    const [summary] = (await product.get('/tasks?limit=1')).items;
    expect(TaskSummary.parse(summary)).toMatchObject({
      runCount: 3,
      stepCount: 2,
      lastRun: { id: ids[0], status: 'passed' },
    });
  });
});

describe('runs', () => {
  test('a subscriber gets every event, however late it comes', async () => {
    const { id } = await product.submit(await product.create(pause(200)));
    const live = await product.events({ id });
    expect(live.map((event) => RunEvent.parse(event).seq)).toEqual(live.map((_, i) => i + 1));
    const types = live.map(({ type }) => type).filter((type) => type !== 'step.log');
    expect(types.join()).toBe(
      'run.queued,run.started,step.started,step.finished,step.started,step.finished,run.finished',
    );
    expect(await product.events({ id })).toEqual(live);
    expect(await product.events({ id }, 3)).toEqual(live.slice(3));
    const run = Run.parse(await product.get(`/runs/${id}`));
    const picture = await product.request('GET', `/runs/${id}/screenshots/${run.steps[0].screenshots?.after}`);
    expect([picture.type, picture.bytes.toString('hex', 0, 2)]).toEqual(['image/jpeg', 'ffd8']);
    await product.must(400, 'GET', `/runs/${id}/screenshots/..%2F..%2Freprise.db`);
  });

  test('one idempotency key is one run', async () => {
    const task = await product.create(pause(0, { params: { mark: {} } }));
    const send = (mark: string) =>
      product.request('POST', `/tasks/${task.id}/runs?wait=true`, { params: { mark } }, { 'idempotency-key': 'b-41' });
    const answers = await Promise.all(Array.from({ length: 10 }, () => send('a')));
    expect(new Set(answers.map(({ json }) => `${json.id} ${json.status}`))).toEqual(
      new Set([`${answers[0].json.id} passed`]),
    );
    expectProblem(await send('b'), 409, 'idempotency_conflict', 'b-41');
  });

  test('a desktop does one thing at a time, and runs can be cancelled or time out', async () => {
    const task = await product.create(pause(60_000));
    const [running, queued] = [await product.submit(task), await product.submit(task)];
    await untilStep(product, running);
    expectProblem(await product.request('POST', '/recordings'), 409, 'desktop_busy', running.id);
    expectProblem(await product.request('DELETE', `/tasks/${task.id}`), 409, 'in_use');
    const late = await product.play(task, { queueTimeoutMs: 100 });
    expect(late).toMatchObject({ status: 'failed', startedAt: null, error: { code: 'not_taken' } });
    for (const { id } of [queued, running]) await product.request('POST', `/runs/${id}/cancel`);
    expect(await statusesOf(product, [queued, running])).toEqual(['cancelled', 'cancelled']);
    expect(readJunit(await product.get(`/runs/${late.id}/junit.xml`))).toMatchObject([{ errors: '1', skipped: '2' }]);

    const recording = await product.must(201, 'POST', '/recordings');
    expectProblem(await product.request('POST', '/recordings'), 409, 'desktop_busy', recording.id);
    const waiting = await product.submit(await product.create(pause(0)));
    const { endedAt } = await product.must(200, 'POST', `/recordings/${recording.id}/stop`);
    expect(Date.parse((await product.ended(waiting)).endedAt)).toBeGreaterThanOrEqual(Date.parse(endedAt));
    expectProblem(await product.request('POST', `/recordings/${recording.id}/analyze`), 400, 'analysis_failed');
  });

  test('names stay text in JUnit', async () => {
    const steps = [
      { action: 'wait', ms: 0, description: '<\0>' },
      { action: 'expect', file: '~/nowhere' },
      { action: 'wait', ms: 0 },
    ];
    const { id } = await product.play(await product.create({ name: 'Q&A <b>\t"x" ]]>', steps }), {
      stepTimeoutMs: 100,
    });
    const [suite] = readJunit(await product.get(`/runs/${id}/junit.xml`));
    expect(suite).toMatchObject({
      name: 'Q&A <b>\t"x" ]]>',
      tests: '3',
      failures: '1',
      cases: [[], ['failure'], ['skipped']],
    });
  });

  test('metrics count the runs, and the log is JSON', async () => {
    const passed = async () =>
      Number(/^reprise_runs_total\{status="passed"\} (\d+)/m.exec(await product.get('/metrics'))?.[1]);
    const before = await passed();
    const { id } = await product.play(await product.create(pause(0)));
    expect(await passed()).toBe(before + 1);
    const line = product
      .log()
      .split('\n')
      .find((it) => it.includes(id) && it.includes('run ended'));
    expect(JSON.parse(line)).toMatchObject({ level: 'info', runId: id, status: 'passed' });
  });
});

describe('limits', () => {
  test('a subscriber that stops reading holds up nobody, and misses nothing', async () => {
    const stalled = await product.subscribe('/events');
    stalled.socket.pause();
    const steps = Array(60).fill({ action: 'wait', ms: 0, description: 'x'.repeat(LIMITS.textLength) });
    const run = await product.play(await product.create({ name: 'Wordy', steps }));
    const events = await product.events(run);
    expect([run.status, stalled.events.length]).toEqual(['passed', 0]);
    stalled.socket.resume();
    await until('the last event', () => stalled.events.at(-1)?.type === 'run.finished');
    expect(stalled.events.filter(({ runId }) => runId).map(({ seq }) => seq)).toEqual(events.map(({ seq }) => seq));
    stalled.socket.close();
    await stalled.closed;
  });

  test('an import whose pictures would unpack past the limit', async () => {
    const png = Buffer.from('89504e470d0a1a0a0000000d494844520000400000004000', 'hex');
    const image = createHash('sha256').update(png).digest('hex');
    const task = { name: 'Huge', steps: [{ action: 'click', target: { image } }] };
    const file = { reprise: 1, task, images: { [image]: png.toString('base64') } };
    expectProblem(await product.request('POST', '/tasks/import', file), 413, 'too_large', '512 MB');
  });

  test('subscribers', async () => {
    const all = [];
    const more = async () => {
      while (all.length <= LIMITS.subscribers) all.push(await product.subscribe('/events'));
    };
    await expect(more()).rejects.toThrow('429');
    expect(all.length).toBeGreaterThan(LIMITS.subscribers - 3);
    for (const { socket } of all) socket.terminate();
  });
});
