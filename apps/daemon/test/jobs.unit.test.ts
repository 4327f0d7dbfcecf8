import { readFileSync } from 'node:fs';
import { eq } from 'drizzle-orm';
import { expect, test, vi } from 'vitest';
import { KNOWN_SETTINGS, unknownSettings } from '../src/config/settings.ts';
import { taskVersions } from '../src/db/tables.ts';
import { Grants } from '../src/features/runs/grants.ts';
import { resolveCalls } from '../src/features/tasks/calls.ts';
import { connectDaemon, createNetwork, DAEMON_ID } from './fleet.ts';
import { createStores, driveClock, PAUSE, QUEUE } from './stores.ts';

const DAY_MS = 24 * 3_600_000;

test('a jump of the clock expires no queued run, and gives no negative duration', async () => {
  const pass = driveClock();
  const { tasks, runs, queueRun } = createStores();
  const { id } = tasks.create(PAUSE, 'Created');
  const [running, waiting] = [queueRun(id), queueRun(id)];
  runs.start(running, { worker: 'here', desktop: 'here' });
  vi.setSystemTime(Date.now() + DAY_MS);
  expect(runs.expired()).toEqual([]);
  vi.setSystemTime(Date.now() - 3 * DAY_MS);
  await pass(700);
  runs.end(running, 'passed', null);
  expect(runs.get(running).durationMs).toBe(700);
  await pass(3_600_000);
  expect(runs.expired().map((it) => it.id)).toEqual([waiting]);
});

test('a stored task of format 1 goes on typing what it typed, also after an edit', () => {
  const { db, tasks } = createStores();
  const task = tasks.create(
    { name: 'Old', params: { name: {} }, steps: [{ action: 'type', text: '{{ name | e }} {{ a.b }} {{name}}' }] },
    'Created',
  );
  db.update(taskVersions)
    .set({ task: { ...task, formatVersion: 1 } })
    .where(eq(taskVersions.taskId, task.id))
    .run();
  const text = '{{"{{"}} name | e }} {{ a.b }} {{name}}';
  expect(tasks.get(task.id)).toMatchObject({ formatVersion: 1, steps: [{ text }] });
  expect(tasks.update(task.id, { ...tasks.get(task.id), name: 'New' }, 'Edited')).toMatchObject({
    formatVersion: 2,
    steps: [{ text }],
  });
});

test('a worker of an older release is given only what it can do', async () => {
  const [stores, network] = [createStores(), createNetwork()];
  new Grants({ ...stores, connection: connectDaemon(network) });
  const newer = stores.queueRun(
    stores.tasks.create({ ...PAUSE, name: 'Tidy', finally: [{ action: 'close' }] }, 'Created').id,
  );
  const plain = stores.queueRun(stores.tasks.create(PAUSE, 'Created').id);
  const grant = await network
    .join('old')
    .call(DAEMON_ID, 'claim', { id: '1', queue: QUEUE, worker: 'old', desktop: 'attic' });
  expect([grant.runId, stores.runs.get(newer).error.message]).toEqual([
    plain,
    expect.stringContaining('older release'),
  ]);
});

const calling = (name: string, task: string, params = {}) => ({ name, steps: [{ action: 'call', task, params }] });

test.each([
  [[calling('A', 'B'), calling('B', 'A')], 'cycle: A → B → A'],
  [[calling('A', 'B', { x: '1' }), { ...PAUSE, name: 'B' }], 'with x, which is none of its parameters'],
  [[calling('A', 'B'), { ...PAUSE, name: 'B', params: { x: {} } }], 'without its parameter x'],
  [Array.from({ length: 10 }, (_, n) => calling(`T${n}`, `T${n + 1}`)), 'at most 8 deep'],
])('calls that cannot work are refused (%#)', (tasks, reason) => {
  expect(() => resolveCalls(tasks[0], (name) => tasks.find((it) => it.name === name))).toThrow(reason);
});

test('the known settings are those of the manual', () => {
  const page = readFileSync(new URL('../../../docs/settings.md', import.meta.url), 'utf8');
  const documented = [...page.matchAll(/^\| `(REPRISE_\w+)`/gm)].map(([, name]) => name);
  expect(unknownSettings(Object.fromEntries(documented.map((name) => [name, '1'])))).toEqual([]);
  expect(KNOWN_SETTINGS.filter((name) => !documented.includes(name))).toEqual([]);
});

test('the list of tasks tells that a last run was only a dry one', () => {
  const { tasks, queueRun } = createStores();
  queueRun(tasks.create(PAUSE, 'Created').id, { options: { dryRun: true } });
  expect(tasks.list({ limit: 1 }).items[0].lastRun.options).toEqual({ dryRun: true });
});
