// Large tasks go through a process of their own, which needs a build.
import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { buildApi } from '../src/api.ts';
import { TaskWork } from '../src/features/large-tasks/task-work.ts';
import { createStores } from './stores.ts';

const pauses = (ms: number) => ({
  name: 'Long',
  steps: Array.from({ length: 150 }, () => ({ action: 'wait', ms, note: 'x'.repeat(2000) })),
});

async function setUp() {
  const stores = createStores();
  const access = { token: 'full', host: '127.0.0.1', allowedHosts: [], allowedOrigins: [] };
  const api = await buildApi({ ...stores, userHome: '/home/me' }, access);
  onTestFinished(() => stores.taskWork.close());
  const send = (method: string, url: string, payload?: string | object, headers = {}) =>
    api.inject({ method, url, payload, headers: { authorization: 'Bearer full', ...headers } });
  const sendYaml = (method: string, url: string, task: object) =>
    send(method, url, stringify(task), { 'content-type': 'application/yaml' });
  return { ...stores, send, sendYaml };
}

test('a large task is checked, saved, read and imported as a small one is', async () => {
  const { send, sendYaml } = await setUp();
  const withLast = (step: object) => ({ ...pauses(1), steps: [...pauses(1).steps, step] });
  expect((await send('POST', '/tasks', withLast({ action: 'wait' }))).json()).toMatchObject({
    status: 400,
    detail: 'Step 151: ms is missing (steps[150].ms)',
  });
  expect((await sendYaml('POST', '/tasks', withLast({ action: 'wait' }))).json().detail).toContain('line 453');
  const created = (await sendYaml('POST', '/tasks', withLast({ action: 'type', text: '{{a b}}' }))).json();
  expect(created.warnings).toEqual([expect.stringMatching(/^line 453: Step 151: /)]);

  const edited = (await send('PUT', '/tasks/Long', withLast({ action: 'wait', ms: 7 }))).json();
  expect([edited.version, edited.steps[0].id]).toEqual([2, created.steps[0].id]);
  expect((await send('GET', '/tasks/Long/versions')).json().items[0].diff).toContain('+    ms: 7');
  expect(parse((await send('GET', '/tasks/Long', undefined, { accept: 'application/yaml' })).body)).toEqual(edited);

  const file = (await send('GET', '/tasks/Long/export')).json();
  const imported = async () => (await send('POST', '/tasks/import?replace', file)).json();
  expect(await imported()).toMatchObject({ version: 2, unchanged: true });
  file.task.steps[0].ms = 9;
  expect(await imported()).toMatchObject({ version: 3, unchanged: false });

  const atOnce = (...bodies: object[]) => Promise.all(bodies.map((body) => send('PUT', '/tasks/Long', body)));
  expect((await atOnce(pauses(2), pauses(3))).map((it) => it.json().version)).toEqual([4, 5]);
  const rivals = await atOnce({ ...pauses(4), version: 5 }, { ...pauses(5), version: 5 });
  expect(rivals.map(({ statusCode }) => statusCode)).toEqual([200, 409]);
});

test('an import is planned again if its task is edited meanwhile', async () => {
  const { send, tasks, taskWork } = await setUp();
  const small = (ms: number) => ({ name: 'Short', steps: [{ action: 'wait', ms }] });
  const { id } = tasks.create(small(1), 'Created');
  const on = taskWork.on.bind(taskWork);
  taskWork.on = (...job) => {
    tasks.update(id, small(2), 'Edited');
    return on(...job);
  };
  const answer = await send('POST', '/tasks/import?replace', { reprise: 2, task: small(3), images: {} });
  expect(answer.json()).toMatchObject({ version: 3, steps: [{ ms: 3 }] });
});

test('a process that dies fails its job, and the next job gets a new one', async () => {
  const scripts = ['process.exit(1)', "process.on('message', () => process.send({ result: 'yaml' }))"];
  const work = new TaskWork(() =>
    spawn(process.execPath, ['-e', scripts.shift()], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] }),
  );
  onTestFinished(() => work.close());
  await expect(work.inOtherProcess('toYaml', {})).rejects.toThrow('ended');
  expect(await work.inOtherProcess('toYaml', {})).toBe('yaml');
});
