// The process that works on the desktop. It takes recordings and runs from the queues, and never opens the database.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDesktop, recoverInput } from '@reprise/engine/desktop/open';
import type { Desktop } from '@reprise/engine/desktop/ports/desktop';
import { detectSession } from '@reprise/engine/desktop/session';
import { desktopVariables } from '@reprise/engine/desktop/settings';
import { messageOf } from '@reprise/engine/failure';
import { withoutSettings } from '../config/environment.ts';
import { desktopQueue, isolatedQueue, poolQueue, recordingQueue } from '../protocol/fleet.ts';
import { DAEMON, type IpcChannel, WORKER } from '../protocol/ipc.ts';
import { type Message, Rpc } from '../protocol/rpc.ts';
import { FleetConnection } from '../queue/fleet-connection.ts';
import { FleetKey } from '../queue/fleet-key.ts';
import { lockFile } from '../system/lock.ts';
import { collectGarbageWhenIdle } from '../system/memory.ts';
import { startPeriodicJob } from '../system/periodic-job.ts';
import { Consumer } from './consumer.ts';
import { DesktopLease } from './desktop-lease.ts';
import { IsolatedDesktops } from './isolated.ts';
import { RecordingWorker } from './recordings.ts';
import { RunWorker } from './runs.ts';
import { serveScreen } from './screen.ts';
import { serveTools } from './tools.ts';

const POLL_MS = 5000;
const STOP_TIMEOUT_MS = 1500;

const ipc: IpcChannel = new Rpc(WORKER, async (_to, message) => {
  if (process.connected) process.send?.(message, undefined, undefined, () => {});
});
const warn = (message: string) => ipc.notify(DAEMON, 'log', { level: 'warn', message });
process.on('message', (message) => void ipc.receive(message as Message));

const config = await ipc.call(DAEMON, 'config', null, 30_000);
// The worker of a killed daemon may still be releasing the keys that it held, so this one waits for its lock.
if (!lockFile(join(config.home, 'worker.lock'), 2 * STOP_TIMEOUT_MS))
  throw new Error('An earlier worker is still running');

const recordingsQueue = recordingQueue(config.daemonId);
const runQueues = [desktopQueue(config.daemonId), ...config.pools.map(poolQueue)];
const [queues, isolatedQueues] = [[recordingsQueue, ...runQueues], runQueues.map(isolatedQueue)];
const address = `${config.daemonId}.${randomBytes(6).toString('hex')}`;
const connection = new FleetConnection(config.redis, new FleetKey(config.fleetSecret), address, [
  ...queues,
  ...isolatedQueues,
]);
const consumer = new Consumer(connection, queues, warn);
const isolatedConsumer = new Consumer(connection, isolatedQueues, warn);
const lease = new DesktopLease();
const isolated = new IsolatedDesktops(config.isolatedRuns, {
  ...withoutSettings(config.env),
  ...desktopVariables(config.env),
});
const recordingWorker = new RecordingWorker(ipc);
const runWorker = new RunWorker(connection, ipc, config);
const tools = serveTools(ipc, () => findDesktop(false));
serveScreen(ipc, lease);

async function findDesktop(lost: boolean): Promise<NodeJS.ProcessEnv> {
  const { env, obstacle } = await detectSession(await ipc.call(DAEMON, 'desktopEnv', { lost }, 60_000));
  if (obstacle) throw new Error(`${obstacle}. \`reprise serve --nested\` works on any desktop`);
  return { ...env, ...desktopVariables(config.env) };
}

async function connect(lost: boolean): Promise<Desktop> {
  const env = await findDesktop(lost);
  await recoverInput(env);
  return openDesktop(env);
}

async function takeTickets(): Promise<void> {
  while (connection.up && lease.free) {
    const ticket = await consumer.next();
    if (!ticket) return;
    await lease.hold((leased) =>
      ticket.queue === recordingsQueue
        ? recordingWorker.work(leased)
        : runWorker.work({ ...leased, use: (task) => task(leased.desktop) }, ticket),
    );
  }
}

async function takeIsolatedTickets(): Promise<void> {
  while (connection.up && isolated.free) {
    const ticket = await isolatedConsumer.next();
    if (!ticket) return;
    isolated.hold((place) => runWorker.work(place, ticket)).catch((error) => warn(messageOf(error)));
  }
}

let lastReported = JSON.stringify(lease.activity);
function reportActivity(): void {
  const { activity } = lease;
  const current =
    activity.status === 'idle' && !connection.up ? { status: 'down' as const, detail: connection.fault } : activity;
  if (lastReported !== JSON.stringify(current)) ipc.notify(DAEMON, 'activity', current);
  lastReported = JSON.stringify(current);
}

const ticketTaker = startPeriodicJob(POLL_MS, takeTickets, (error) => warn(messageOf(error)));
const isolatedTaker = startPeriodicJob(POLL_MS, takeIsolatedTickets, (error) => warn(messageOf(error)));
function wake(): void {
  ticketTaker.trigger();
  isolatedTaker.trigger();
}
connection.rpc.handle({ wake });
connection.on('change', reportActivity).on('change', wake);
isolated.on('free', isolatedTaker.trigger);
lease.on('change', reportActivity).on('change', ticketTaker.trigger);
lease.on(
  'change',
  collectGarbageWhenIdle(() => lease.free),
);
if (!config.onlyIsolated) void lease.keepConnected(connect);

let ending = false;
async function end(reason: string, code = 0): Promise<void> {
  if (ending) return;
  ending = true;
  ticketTaker.stop();
  isolatedTaker.stop();
  const cleanUp = Promise.all([lease.close(reason), isolated.close(reason), tools.close()]).then(() =>
    runWorker.delivered(),
  );
  await Promise.race([cleanUp.catch(() => {}), sleep(STOP_TIMEOUT_MS)]);
  process.exit(code);
}

process.on('disconnect', () => void end('The daemon died'));
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => void end('The daemon was stopped'));
process.on('uncaughtException', (error) => {
  ipc.notify(DAEMON, 'log', { level: 'error', message: error.stack ?? messageOf(error) });
  void end(`The worker failed: ${messageOf(error)}`, 1);
});
if (!process.connected) void end('The daemon died');
