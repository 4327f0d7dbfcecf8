// The process that works on the desktop. It takes recordings and runs from the queues, and never opens the database.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDesktop, recoverInput } from '@reprise/engine/desktop/open';
import type { Desktop } from '@reprise/engine/desktop/ports/desktop';
import { detectSession } from '@reprise/engine/desktop/session';
import { desktopVariables } from '@reprise/engine/desktop/settings';
import { messageOf } from '@reprise/engine/failure';
import { captureQueue, desktopQueue, poolQueue } from '../protocol/fleet.ts';
import { DAEMON, type Link, WORKER } from '../protocol/ipc.ts';
import { type Message, Rpc } from '../protocol/rpc.ts';
import { Bus } from '../queue/fleet-connection.ts';
import { FleetKey } from '../queue/fleet-key.ts';
import { lockFile } from '../system/lock.ts';
import { keepSmall } from '../system/memory.ts';
import { startChore } from '../system/periodic-job.ts';
import { Consumer } from './consumer.ts';
import { Seat } from './desktop-lease.ts';
import { CaptureWorker } from './recordings.ts';
import { ReplayWorker } from './runs.ts';
import { serveScreen } from './screen.ts';
import { serveTools } from './tools.ts';

const POLL_MS = 5000;
const END_MS = 1500;

const link: Link = new Rpc(WORKER, async (_to, message) => {
  if (process.connected) process.send?.(message, undefined, undefined, () => {});
});
const warn = (message: string) => link.tell(DAEMON, 'log', { level: 'warn', message });
process.on('message', (message) => void link.receive(message as Message));

const config = await link.call(DAEMON, 'config', null, 30_000);
// The worker of a killed daemon may still be letting go of the keys.
if (!lockFile(join(config.home, 'worker.lock'), 2 * END_MS)) throw new Error('An earlier worker is still running');

const captures = captureQueue(config.daemonId);
const queues = [captures, desktopQueue(config.daemonId), ...config.pools.map(poolQueue)];
const address = `${config.daemonId}.${randomBytes(6).toString('hex')}`;
const bus = new Bus(config.redis, new FleetKey(config.fleetSecret), address, queues);
const consumer = new Consumer(bus, queues, warn);
const seat = new Seat();
const capturer = new CaptureWorker(link);
const replayer = new ReplayWorker(bus, link, config);
const tools = serveTools(link, () => findDesktop(false));
serveScreen(link, seat);

async function findDesktop(lost: boolean): Promise<NodeJS.ProcessEnv> {
  const { env, wayland } = await detectSession(await link.call(DAEMON, 'session', { lost }, 60_000));
  if (wayland) throw new Error('This is a Wayland session. Log in with X11, or use `reprise serve --virtual`');
  return { ...env, ...desktopVariables(config.env) };
}

async function connect(lost: boolean): Promise<Desktop> {
  const env = await findDesktop(lost);
  await recoverInput(env);
  return openDesktop(env);
}

async function takeTickets(): Promise<void> {
  while (bus.up && seat.free) {
    const ticket = await consumer.next();
    if (!ticket) return;
    await seat.take((turn) => (ticket.queue === captures ? capturer.work(turn) : replayer.work(turn, ticket)));
  }
}

let shown = JSON.stringify(seat.activity);
function showActivity(): void {
  const { activity } = seat;
  const now = activity.status === 'idle' && !bus.up ? { status: 'down' as const, detail: bus.fault } : activity;
  if (shown !== JSON.stringify(now)) link.tell(DAEMON, 'activity', now);
  shown = JSON.stringify(now);
}

const taking = startChore(POLL_MS, takeTickets, (error) => warn(messageOf(error)));
bus.rpc.handle({ wake: taking.poke });
bus.on('change', showActivity).on('change', taking.poke);
seat.on('change', showActivity).on('change', taking.poke);
seat.on(
  'change',
  keepSmall(() => seat.free),
);
void seat.keepConnected(connect);

let ending = false;
async function end(reason: string, code = 0): Promise<void> {
  if (ending) return;
  ending = true;
  taking.stop();
  const tidy = Promise.all([seat.close(reason), tools.close()]).then(() => replayer.delivered());
  await Promise.race([tidy.catch(() => {}), sleep(END_MS)]);
  process.exit(code);
}

process.on('disconnect', () => void end('The daemon died'));
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => void end('The daemon was stopped'));
process.on('uncaughtException', (error) => {
  link.tell(DAEMON, 'log', { level: 'error', message: error.stack ?? messageOf(error) });
  void end(`The worker failed: ${messageOf(error)}`, 1);
});
if (!process.connected) void end('The daemon died');
