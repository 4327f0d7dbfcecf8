// The client against the daemon's real routes. tests/dashboard tries its browser transport in Chromium.
import { RefusedError, UnreachableError } from '@reprise/client';
import { createClient } from '@reprise/client/node';
import { expect, onTestFinished, test } from 'vitest';
import { buildApi } from '../src/api.ts';
import { createStores, PAUSE } from './stores.ts';

async function setUp() {
  const stores = createStores();
  const api = await buildApi(stores, { token: 'right', host: '127.0.0.1', allowedHosts: [], allowedOrigins: [] });
  const url = await api.listen({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => api.close());
  const task = stores.tasks.create(PAUSE, 'Created');
  return { ...stores, api, url, task, client: createClient({ url, token: 'right' }) };
}

test("a task's name stays a name in the path, and an empty one is refused", async () => {
  const { client } = await setUp();
  for (const name of ['..', 'a/b?c#d 50%', 'Müller']) {
    const { id } = await client.tasks.create({ ...PAUSE, name });
    expect((await client.tasks.get(name)).id).toBe(id);
  }
  await expect(client.tasks.get('')).rejects.toThrow("The task's name is empty");
});

test('a list is followed through all of its pages', async () => {
  const { client, tasks } = await setUp();
  for (let i = 0; i < 1000; i++) tasks.create({ ...PAUSE, name: `Task ${i}` }, 'Created');
  expect(new Set((await client.tasks.listAll()).map(({ name }) => name)).size).toBe(1001);
});

test('a refusal has its code, and a daemon that is gone is told apart from one', async () => {
  const { client, api } = await setUp();
  await expect(client.runs.get('none')).rejects.toEqual(new RefusedError(404, 'not_found', 'There is no run "none"'));
  await api.close();
  await expect(client.runs.get('none')).rejects.toBeInstanceOf(UnreachableError);
});

test("a run's events come from the first, also those that are yet to happen, and end with the run", async () => {
  const { client, task, runs, queueRun } = await setUp();
  const id = queueRun(task.id);
  const seen = [];
  for await (const { type } of client.events.ofRun(id)) {
    seen.push(type);
    if (type === 'run.queued') runs.start(id, { worker: 'worker', desktop: 'here' });
    if (type === 'run.started') runs.end(id, 'passed', null);
  }
  expect(seen).toEqual(['run.queued', 'run.started', 'run.finished']);
});

test('a broken connection is an error and not an end, and `after` resumes from there', async () => {
  const { client, api, task, runs, queueRun } = await setUp();
  const id = queueRun(task.id);
  const events = client.events.ofRun(id);
  const { seq } = (await events.next()).value;
  for (const socket of api.websocketServer.clients) socket.terminate();
  await expect(events.next()).rejects.toBeInstanceOf(UnreachableError);
  runs.end(id, 'cancelled', null);
  expect((await client.events.ofRun(id, { after: seq }).next()).value.type).toBe('run.finished');
});

test('a refused WebSocket gives the reason', async () => {
  const { client, url } = await setUp();
  await expect(client.events.ofRun('none').next()).rejects.toMatchObject({ code: 'not_found' });
  await expect(createClient({ url, token: 'wrong' }).events.subscribe()).rejects.toMatchObject({
    code: 'unauthorized',
  });
});

test.each(['break', 'abort'])('a subscription gives what happens next, and %s closes it', async (how) => {
  const { client, api, tasks, task } = await setUp();
  const abort = new AbortController();
  const events = await client.events.subscribe({ signal: abort.signal });
  tasks.delete(task);
  const seen = [];
  for await (const { type } of events) {
    seen.push(type);
    if (how === 'break') break;
    setImmediate(() => abort.abort());
  }
  expect(seen).toEqual(['task.deleted']);
  await expect.poll(() => api.websocketServer.clients.size).toBe(0);
});
