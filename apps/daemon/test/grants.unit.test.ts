import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Grants } from '../src/features/runs/grants.ts';
import { FleetKey } from '../src/queue/fleet-key.ts';
import { connectDaemon, createNetwork, DAEMON_ID } from './fleet.ts';
import { createStores, driveClock, PAUSE, QUEUE } from './stores.ts';

function setUp(draft = PAUSE) {
  const stores = createStores();
  const network = createNetwork();
  const connection = connectDaemon(network);
  const grants = new Grants({ ...stores, connection });
  const task = stores.tasks.create(draft, 'Created');

  function workerAt(worker: string) {
    const rpc = network.join(worker);
    return {
      claim: (id = randomUUID(), queue = QUEUE) => rpc.call(DAEMON_ID, 'claim', { id, queue, worker, desktop: worker }),
      report: (runId: string, offset: number, ...reports) =>
        rpc.call(DAEMON_ID, 'report', { runId, worker, offset, reports }),
    };
  }
  const queue = (fields?: object) => stores.queueRun(task.id, fields);
  return { ...stores, grants, task, queue, key: connection.key, north: workerAt('north'), south: workerAt('south') };
}

const logLine = (message: string) => ({
  kind: 'event',
  at: new Date().toISOString(),
  event: { type: 'step.log', stepId: 'a', order: 1, message },
});
const screenshot = (name: string) => ({ kind: 'screenshot', name, jpeg: Buffer.from('jpeg').toString('base64') });
const result = (fields = {}) => ({
  kind: 'outcome',
  outcome: { status: 'passed', error: null, outputs: {}, proof: 'state', fresh: [], ...fields },
});

describe('a claim', () => {
  test('gets the oldest run of its own queue', async () => {
    const { queue, north, runs } = setUp();
    const [inPool, first, second] = [queue({ queue: 'pool-a' }), queue(), queue()];
    expect((await north.claim()).runId).toBe(first);
    expect((await north.claim()).runId).toBe(second);
    expect(await north.claim()).toBeNull();
    expect(runs.get(first)).toMatchObject({ status: 'running', desktop: 'north' });
    expect(runs.statusOf(inPool)).toBe('queued');
  });

  test('never gets a run that another worker claims at the same moment', async () => {
    const { queue, north, south, eventTypes } = setUp();
    const id = queue();
    const answers = await Promise.all([north.claim(), south.claim()]);
    expect(answers.map((grant) => grant?.runId)).toEqual([id, undefined]);
    expect(eventTypes(id)).toEqual(['run.queued', 'run.started']);
  });

  test('that is repeated gets the same run, and no second one', async () => {
    const { queue, north, runs } = setUp();
    const [first, second] = [queue(), queue()];
    expect([(await north.claim('same')).runId, (await north.claim('same')).runId]).toEqual([first, first]);
    expect(runs.statusOf(second)).toBe('queued');
  });

  test('that is repeated does not get a run again which has begun or ended', async () => {
    const { queue, north, runs } = setUp();
    const begun = queue();
    await north.claim('one');
    await north.report(begun, 0, logLine('begun'));
    expect(await north.claim('one')).toBeNull();

    const ended = queue();
    await north.claim('two');
    runs.end(ended, 'interrupted', { code: 'interrupted', message: 'Given up' });
    expect(await north.claim('two')).toBeNull();
  });

  test('passes over a run that has waited too long, which fails', async () => {
    const advance = driveClock();
    const { queue, north, runs } = setUp();
    const [late, inTime] = [queue({ expiresAt: Date.now() + 2000 }), queue()];
    await advance(2001);
    expect((await north.claim()).runId).toBe(inTime);
    expect(runs.get(late)).toMatchObject({ status: 'failed', startedAt: null, error: { code: 'not_taken' } });
  });

  test('gets nothing from a daemon that is stopping, and the run stays queued', async () => {
    const { queue, north, runs, grants } = setUp();
    const id = queue();
    grants.stopGranting();
    expect(await north.claim()).toBeNull();
    expect(runs.statusOf(id)).toBe('queued');
  });

  test('gets the version of the task that was submitted, with the pictures of nested steps', async () => {
    const { queue, north, tasks, images, task } = setUp();
    const image = await images.put(Buffer.from('png'));
    const script = { action: 'script', run: 'true', fallback: [{ action: 'click', target: { image } }] };
    tasks.update(task.id, { ...task, steps: [script] }, 'Edited');
    queue();
    tasks.update(task.id, task, 'Edited again');
    expect(await north.claim()).toMatchObject({ task: { version: 2 }, images: { [image]: btoa('png') } });
  });

  test('gets the secrets, and passes over a run whose secrets were sealed with another key', async () => {
    const { queue, north, runs, key } = setUp();
    queue({ id: 'old', secrets: new FleetKey('another').seal('old', { password: 'a' }) });
    queue({ id: 'new', params: { user: 'jo' }, secrets: key.seal('new', { password: 'hunter2' }) });
    expect(await north.claim()).toMatchObject({ runId: 'new', params: { user: 'jo', password: 'hunter2' } });
    expect(runs.get('old')).toMatchObject({
      status: 'failed',
      error: { message: expect.stringContaining('key has changed') },
    });
    expect(JSON.stringify(runs.get('new'))).not.toContain('hunter2');
  });
});

describe('reports', () => {
  async function withRunningRun() {
    const daemon = setUp();
    const id = daemon.queue();
    await daemon.north.claim();
    const logged = () => daemon.events.ofRun(id).flatMap(({ json }) => JSON.parse(json).message ?? []);
    return { ...daemon, id, logged };
  }

  test('that come twice are stored once', async () => {
    const { north, id, logged, screenshots } = await withRunningRun();
    const batch = [logLine('a'), screenshot('1.jpg'), logLine('b')];
    await Promise.all([north.report(id, 0, ...batch), north.report(id, 0, ...batch)]);
    expect(await north.report(id, 0, ...batch, logLine('c'))).toEqual({ ended: false });
    await north.report(id, 0, logLine('a'));
    await north.report(id, 3, logLine('c'), logLine('d'));
    expect(logged()).toEqual(['a', 'b', 'c', 'd']);
    expect(screenshots.bytes).toBe(4);
    expect(readFileSync(screenshots.fileOf(id, '1.jpg'), 'utf8')).toBe('jpeg');
  });

  test('end the run with its result', async () => {
    const { north, id, runs } = await withRunningRun();
    expect(await north.report(id, 0, result({ outputs: { total: '5' } }))).toEqual({ ended: true });
    expect(runs.get(id)).toMatchObject({ status: 'passed', proof: 'state', outputs: { total: '5' } });
  });

  test('of an interruption end it as interrupted, not as failed', async () => {
    const { north, id, runs } = await withRunningRun();
    await north.report(id, 0, result({ status: 'failed', error: { code: 'interrupted', message: 'Stopped' } }));
    expect(runs.statusOf(id)).toBe('interrupted');
  });

  test('of a worker that was not granted the run are refused', async () => {
    const { south, id, runs, logged, screenshots } = await withRunningRun();
    expect(await south.report(id, 0, logLine('a'), screenshot('1.jpg'), result())).toEqual({ ended: true });
    expect([runs.statusOf(id), logged()]).toEqual(['running', []]);
    expect(() => readFileSync(screenshots.fileOf(id, '1.jpg'))).toThrow('ENOENT');
  });

  test('do not change a run that is given up while their screenshots are written', async () => {
    const { north, id, runs, logged } = await withRunningRun();
    const answer = north.report(id, 0, screenshot('1.jpg'), logLine('late'));
    runs.end(id, 'interrupted', { code: 'interrupted', message: 'Given up' });
    expect(await answer).toEqual({ ended: true });
    expect([runs.statusOf(id), logged()]).toEqual(['interrupted', []]);
  });

  test("cannot write a screenshot outside the run's folder", async () => {
    const { north, id, screenshots } = await withRunningRun();
    await north.report(id, 0, screenshot('../1.jpg'));
    expect(() => readFileSync(screenshots.fileOf(id, '../1.jpg'))).toThrow('ENOENT');
  });
});
