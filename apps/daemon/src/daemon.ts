import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildApp } from './api.ts';
import { urlOf } from './config/environment.ts';
import { lastingValue, makeHome, readHomeFile, writeHomeFile } from './config/home.ts';
import type { Settings } from './config/settings.ts';
import { openDatabase } from './db/database.ts';
import { type Screen, type Session, userSession, virtualSession } from './features/desktops/desktop-source.ts';
import { Fleet } from './features/desktops/fleet.ts';
import { Supervisor } from './features/desktops/worker-supervisor.ts';
import { EventLog } from './features/events/log.ts';
import { Evolver } from './features/evolution/evolver.ts';
import { ProposalStore } from './features/evolution/store.ts';
import { createMetrics } from './features/health/metrics.ts';
import { Captures } from './features/recordings/controller.ts';
import { RecordingStore } from './features/recordings/store.ts';
import { Dispatcher } from './features/runs/dispatcher.ts';
import { Grants } from './features/runs/grants.ts';
import { Screenshots } from './features/runs/screenshots.ts';
import { RunStore } from './features/runs/store.ts';
import { Watchdog } from './features/runs/watchdog.ts';
import { ImageStore } from './features/tasks/images.ts';
import { TaskStore } from './features/tasks/store.ts';
import { startHousekeeping } from './housekeeping.ts';
import { ALL_DAEMONS } from './protocol/fleet.ts';
import type { WorkerConfig } from './protocol/ipc.ts';
import { Bus, fleetRedis, type RedisAddress } from './queue/fleet-connection.ts';
import { FleetKey } from './queue/fleet-key.ts';
import { startPrivateRedis } from './queue/private-redis.ts';
import { Producer } from './queue/producer.ts';
import type { Services } from './services.ts';
import { Disk } from './system/disk.ts';
import { lockFile } from './system/lock.ts';
import type { Log } from './system/log.ts';

export interface Daemon {
  url: string;
  services: Services;
  stop(): Promise<void>;
}

/** Takes note of something to undo. It is all undone in reverse, at the stop or when the start fails. */
type Defer = (undo: () => unknown) => void;

function openStores(settings: Settings, defer: Defer) {
  const { home, REPRISE_SCREENSHOT_DAYS: days, REPRISE_SCREENSHOT_MB: megabytes } = settings;
  const db = openDatabase(join(home, 'reprise.db'));
  defer(() => db.$client.close());
  const disk = new Disk(home);
  const events = new EventLog(db);
  const tasks = new TaskStore(db, events);
  return {
    db,
    disk,
    events,
    recordings: new RecordingStore(join(home, 'recordings'), db, events),
    tasks,
    proposals: new ProposalStore(db, events, tasks),
    images: new ImageStore(join(home, 'images')),
    runs: new RunStore(db, events),
    screenshots: new Screenshots(join(home, 'screenshots'), db, disk, { days, megabytes }),
  };
}

function findRedis(settings: Settings, log: Log, defer: Defer): RedisAddress {
  const { REPRISE_REDIS_URL: url, REPRISE_REDIS_CA: caFile } = settings;
  if (url) return fleetRedis(url, caFile);
  const redis = startPrivateRedis(settings.home, settings.env, log);
  defer(redis.stop);
  return { url: redis.url };
}

function assemble(settings: Settings, config: WorkerConfig, session: Session, log: Log, defer: Defer) {
  const stores = openStores(settings, defer);
  const { daemonId, desktop: name, pools } = config;
  const bus = new Bus(config.redis, new FleetKey(config.fleetSecret), daemonId, [ALL_DAEMONS]);
  defer(() => bus.close());
  const worker = new Supervisor(config, session.env, log);
  const fleet = new Fleet({ daemonId, name, pools }, stores.db, bus, worker);
  const parts = { ...stores, settings, log, bus, worker, fleet, producer: new Producer(bus) };
  const services: Services = {
    ...parts,
    captures: new Captures(parts),
    dispatcher: new Dispatcher({ ...parts, queueTimeoutMs: settings.REPRISE_QUEUE_TIMEOUT_S * 1000 }),
    watchdog: new Watchdog(parts),
    metrics: createMetrics(parts),
  };
  defer(() => services.watchdog.stop());
  const evolver = new Evolver(services, name);
  defer(() => evolver.stop());
  return { services, grants: new Grants(parts) };
}

async function start(settings: Settings, log: Log, virtual: Screen | undefined, defer: Defer) {
  const { home, env, REPRISE_HOST: host, REPRISE_PORT: port } = settings;
  makeHome(home);
  const unlock = lockFile(join(home, 'daemon.lock'), 300);
  if (!unlock) throw new Error(`Another daemon is using ${home}, at ${readHomeFile(home, 'url') ?? 'an unknown URL'}`);
  defer(unlock);
  new Disk(home).tend();
  const token = settings.REPRISE_TOKEN ?? lastingValue(home, 'token', 32);
  const redis = findRedis(settings, log, defer);
  const session = virtual ? await virtualSession(settings, virtual) : userSession(env);
  defer(session.stop);
  const config: WorkerConfig = {
    home,
    env,
    redis,
    daemonId: lastingValue(home, 'id', 8),
    desktop: settings.REPRISE_DESKTOP ?? `${hostname()}${(await session.env({ lost: false })).DISPLAY ?? ''}`,
    pools: [...new Set(settings.REPRISE_POOLS)],
    fleetSecret: settings.REPRISE_FLEET_KEY ?? token,
  };
  const { services, grants } = assemble(settings, config, session, log, defer);
  await services.captures.closeOrphans();

  const {
    REPRISE_READ_TOKEN: readToken,
    REPRISE_ALLOWED_HOSTS: allowedHosts,
    REPRISE_ALLOWED_ORIGINS: allowedOrigins,
  } = settings;
  const app = await buildApp(services, { token, readToken, host, allowedHosts, allowedOrigins }, log);
  defer(() => Promise.race([app.close(), sleep(200)]));
  await app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is taken. Set REPRISE_PORT to another`) : error;
  });
  const url = urlOf(host, (app.server.address() as AddressInfo).port);
  writeHomeFile(home, 'url', url);

  // Work starts only now, so a daemon that cannot listen has done nothing.
  services.worker.start();
  defer(async () => {
    grants.close();
    await services.worker.stop();
    services.fleet.leave();
    // Those who wait for the run that was just interrupted get their answer.
    await sleep(30);
  });
  defer(startHousekeeping(services));
  return { url, services };
}

/** Starts a daemon, on a virtual desktop of this size if one is given. */
export async function startDaemon(settings: Settings, log: Log, virtual?: Screen): Promise<Daemon> {
  const undoing: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (let undo = undoing.pop(); undo; undo = undoing.pop()) {
      await Promise.resolve()
        .then(undo)
        .catch((err) => log.warn({ err }, 'a part did not stop cleanly'));
    }
  }
  try {
    return { ...(await start(settings, log, virtual, (undo) => undoing.push(undo))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
