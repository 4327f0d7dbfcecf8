import { EventEmitter } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Watchdog } from '../src/features/runs/watchdog.ts';
import { DAEMON, WORKER } from '../src/protocol/ipc.ts';
import { connectDaemon, createNetwork, DAEMON_ID } from './fleet.ts';
import { createStores, driveClock, PAUSE, QUEUE } from './stores.ts';

const OWN_WORKER = `${DAEMON_ID}.1`;
const OTHER_WORKER = 'there.1';
const never = () => new Promise(() => {});

function setUp() {
  const advance = driveClock();
  const stores = createStores();
  const { runs, tasks, log } = stores;
  const task = tasks.create(PAUSE, 'Created');
  const [redis, ipc] = [createNetwork(), createNetwork()];
  const connection = connectDaemon(redis);
  const worker = Object.assign(new EventEmitter(), { ipc: ipc.join(DAEMON), restart: vi.fn() });
  const tickets = new Map<string, number>();
  const producer = {
    waiting: async (queue: string) => tickets.get(queue) ?? 0,
    add: async (queue: string, count: number) => void tickets.set(queue, (tickets.get(queue) ?? 0) + count),
  };
  const queue = (fields?: object) => stores.queueRun(task.id, fields);

  return {
    ...stores,
    advance,
    redis,
    connection,
    worker,
    producer,
    tickets,
    queue,
    startRunOn(address: string) {
      const id = queue();
      runs.start(id, { worker: address, desktop: address });
      return id;
    },
    /** Connects a worker that gives `answer` to every question about a run. Returns the record of those questions. */
    connectWorker(address: string, answer = () => true) {
      const steer = vi.fn(answer);
      (address === OWN_WORKER ? ipc.join(WORKER) : redis.join(address)).handle({ steer });
      return steer;
    },
    watch() {
      const watchdog = new Watchdog({ runs, connection, producer, worker, log });
      onTestFinished(() => watchdog.stop());
      return watchdog;
    },
  };
}

const interruptedBecause = (reason: string) => ({
  status: 'interrupted',
  error: { code: 'interrupted', message: expect.stringContaining(reason) },
});

describe('a queued run', () => {
  test('gets a new ticket when its own is lost, and no ticket too many', async () => {
    const { queue, watch, advance, tickets } = setUp();
    for (const name of [QUEUE, QUEUE, 'pool-a']) queue({ queue: name });
    tickets.set(QUEUE, 1);
    watch();
    await advance(5000);
    expect(Object.fromEntries(tickets)).toEqual({ [QUEUE]: 2, 'pool-a': 1 });
  });

  test('gets its ticket as soon as Redis is back', async () => {
    const { queue, watch, advance, tickets, connection } = setUp();
    queue();
    connection.up = false;
    watch();
    await advance(5500);
    expect(tickets.size).toBe(0);
    connection.up = true;
    connection.emit('change');
    await advance(0);
    expect(tickets.get(QUEUE)).toBe(1);
  });

  test('fails when no desktop takes it in time, even while Redis hangs', async () => {
    const { queue, watch, advance, runs, producer } = setUp();
    const id = queue({ expiresAt: Date.now() + 5000, desktop: null, pool: 'night' });
    producer.waiting = never;
    watch();
    await advance(5000);
    expect(runs.statusOf(id)).toBe('queued');
    await advance(1000);
    expect(runs.get(id).error).toEqual({
      code: 'not_taken',
      message: 'No desktop of the pool "night" took the run within 5 s, so nothing was done',
    });
  });

  test('is still looked after when a check has failed', async () => {
    const { queue, watch, advance, producer, tickets, log } = setUp();
    queue();
    vi.spyOn(producer, 'add').mockRejectedValueOnce(new Error('Redis is full'));
    watch();
    await advance(1000);
    expect(log.warn).toHaveBeenCalledOnce();
    expect(tickets.get(QUEUE)).toBe(1);
  });
});

describe('a running run', () => {
  test('goes on for as long as its worker says that it has it', async () => {
    const { startRunOn, connectWorker, watch, advance, runs } = setUp();
    const id = startRunOn(OTHER_WORKER);
    connectWorker(OTHER_WORKER);
    watch();
    await advance(200_000);
    expect(runs.statusOf(id)).toBe('running');
  });

  test('is interrupted when its worker says that it does not', async () => {
    const { startRunOn, connectWorker, watch, advance, runs } = setUp();
    const id = startRunOn(OTHER_WORKER);
    connectWorker(OTHER_WORKER, () => false);
    watch();
    await advance(0);
    expect(runs.get(id)).toMatchObject(interruptedBecause('no longer has the run'));
  });

  test("is interrupted when the daemon starts or its worker exits, unless it is on another daemon's desktop", () => {
    const { startRunOn, watch, runs, worker } = setUp();
    const [beforeCrash, elsewhere] = [startRunOn(OWN_WORKER), startRunOn(OTHER_WORKER)];
    watch();
    expect(runs.get(beforeCrash)).toMatchObject(interruptedBecause('is not repeated'));
    const later = startRunOn(OWN_WORKER);
    worker.emit('exit');
    expect([later, elsewhere].map((id) => runs.statusOf(id))).toEqual(['interrupted', 'running']);
  });

  test('is interrupted once its worker has been off Redis for 10 s without a break', async () => {
    const { startRunOn, connectWorker, watch, advance, runs, redis, worker } = setUp();
    const id = startRunOn(OTHER_WORKER);
    watch();
    await advance(9000);
    connectWorker(OTHER_WORKER);
    await advance(1000);
    redis.leave(OTHER_WORKER);
    await advance(11_000);
    expect(runs.statusOf(id)).toBe('running');
    await advance(1000);
    expect(runs.get(id)).toMatchObject(interruptedBecause('stopped answering'));
    expect(worker.restart).not.toHaveBeenCalled();
  });

  test.each([
    [OTHER_WORKER, 0],
    [OWN_WORKER, 1],
  ])(
    'is interrupted once %s has been frozen for a minute, with %i restarts of the own worker',
    async (address, restarts) => {
      const { startRunOn, connectWorker, watch, advance, runs, worker } = setUp();
      watch();
      const id = startRunOn(address);
      connectWorker(address, never);
      await advance(60_000);
      expect(runs.statusOf(id)).toBe('running');
      await advance(6000);
      expect(runs.get(id)).toMatchObject(interruptedBecause('stopped answering'));
      expect(worker.restart).toHaveBeenCalledTimes(restarts);
    },
  );

  test('on another desktop is left alone while this daemon is without Redis, and that time does not count', async () => {
    const { startRunOn, watch, advance, runs, connection } = setUp();
    const id = startRunOn(OTHER_WORKER);
    watch();
    await advance(9000);
    connection.up = false;
    await advance(200_000);
    connection.up = true;
    await advance(9000);
    expect(runs.statusOf(id)).toBe('running');
  });
});

describe('a cancel', () => {
  test('ends a queued run at once, and changes no run that has ended', () => {
    const { queue, startRunOn, watch, runs } = setUp();
    const [queued, passed] = [queue(), startRunOn(OTHER_WORKER)];
    runs.end(passed, 'passed', null);
    const watchdog = watch();
    for (const id of [queued, passed]) watchdog.cancel(id);
    expect([queued, passed].map((id) => runs.statusOf(id))).toEqual(['cancelled', 'passed']);
  });

  test('reaches the own worker at once, even without Redis, and leaves ending the run to it', () => {
    const { startRunOn, connectWorker, watch, runs, connection } = setUp();
    connection.up = false;
    const watchdog = watch();
    const runId = startRunOn(OWN_WORKER);
    const asked = connectWorker(OWN_WORKER);
    watchdog.cancel(runId);
    expect(asked).toHaveBeenCalledWith({ runId, cancel: true });
    expect(runs.statusOf(runId)).toBe('running');
  });

  test('is repeated for a worker that was away', async () => {
    const { startRunOn, connectWorker, watch, advance } = setUp();
    const runId = startRunOn(OTHER_WORKER);
    watch().cancel(runId);
    await advance(3000);
    const asked = connectWorker(OTHER_WORKER);
    await advance(1000);
    expect(asked).toHaveBeenCalledWith({ runId, cancel: true });
  });
});
