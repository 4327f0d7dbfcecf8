// Starts and stops the API process.
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildApi } from './api.ts';
import { assemble, type OnStop } from './assemble.ts';
import { urlOf } from './config/environment.ts';
import { makeHome, readHomeFile, readOrCreateRandomValue, writeHomeFile } from './config/home.ts';
import { type Settings, unknownSettings } from './config/settings.ts';
import { describeDamage, isDamage } from './db/damage.ts';
import { type OwnDesktopOptions, userDesktop, virtualDesktop } from './features/desktops/desktop-source.ts';
import { startHousekeeping } from './housekeeping.ts';
import type { WorkerConfig } from './protocol/ipc.ts';
import { startPrivateRedis } from './queue/private-redis.ts';
import { type RedisAddress, refuseClusterAtStart, sharedRedisAddress } from './queue/redis.ts';
import { Disk } from './system/disk.ts';
import { lockFile } from './system/lock.ts';
import type { Log } from './system/log.ts';

export interface Daemon {
  url: string;
  desktopName: string;
  /** Why Redis or the desktop is not ready for work, or `undefined` once both are. */
  fault(): string | undefined;
  stop(): Promise<void>;
}

function findOrStartRedis(settings: Settings, log: Log, onStop: OnStop): RedisAddress {
  const { REPRISE_REDIS_URL: url, REPRISE_REDIS_CA: caFile } = settings;
  if (url) return sharedRedisAddress(url, caFile);
  const redis = startPrivateRedis(settings.home, settings.env, log);
  onStop(redis.stop);
  return { url: redis.url };
}

/** The user's desktop by default. With `none`, the daemon does only isolated runs. */
export type DesktopChoice = OwnDesktopOptions | 'none' | undefined;

async function start(settings: Settings, log: Log, choice: DesktopChoice, onStop: OnStop) {
  const { home, env, REPRISE_HOST: host, REPRISE_PORT: port } = settings;
  for (const warning of unknownSettings(env)) log.warn(warning);
  makeHome(home);
  const unlock = lockFile(join(home, 'daemon.lock'), 300);
  if (!unlock) throw new Error(`Another daemon is using ${home}, at ${readHomeFile(home, 'url') ?? 'an unknown URL'}`);
  onStop(unlock);
  // On a full disk this frees the reserve, without which the files below could not be written.
  new Disk(home).updateReserve();
  const token = settings.REPRISE_TOKEN ?? readOrCreateRandomValue(home, 'token', 32);
  const redis = findOrStartRedis(settings, log, onStop);
  if (settings.REPRISE_REDIS_URL) await refuseClusterAtStart(redis);
  const desktop = typeof choice === 'object' ? await virtualDesktop(settings, choice) : userDesktop(env);
  onStop(desktop.stop);
  const config: WorkerConfig = {
    home,
    env,
    redis,
    daemonId: readOrCreateRandomValue(home, 'id', 8),
    desktop: settings.REPRISE_DESKTOP ?? `${hostname()}${(await desktop.env({ lost: false })).DISPLAY ?? ''}`,
    pools: [...new Set(settings.REPRISE_POOLS)],
    fleetSecret: settings.REPRISE_FLEET_KEY ?? token,
    isolatedRuns: settings.REPRISE_ISOLATED_RUNS,
    onlyIsolated: choice === 'none',
  };
  const parts = assemble(settings, config, desktop, log, onStop);
  const { connection, desktopName, fleet, grants, recordingController, worker } = parts;
  await recordingController.endOrphanedRecordings();

  const {
    REPRISE_READ_TOKEN: readToken,
    REPRISE_ALLOWED_HOSTS: allowedHosts,
    REPRISE_ALLOWED_ORIGINS: allowedOrigins,
  } = settings;
  const api = await buildApi(parts, { token, readToken, host, allowedHosts, allowedOrigins }, log);
  onStop(() => Promise.race([api.close(), sleep(200)]));
  await api.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is taken. Set REPRISE_PORT to another`) : error;
  });
  const url = urlOf(host, (api.server.address() as AddressInfo).port);
  writeHomeFile(home, 'url', url);

  // The worker starts last, so that a daemon which cannot listen has done nothing on the desktop.
  worker.start();
  onStop(async () => {
    grants.stopGranting();
    await worker.stop();
    fleet.leave();
    // Requests that wait for the run which was just interrupted need a moment to be answered before the API closes.
    await sleep(30);
  });
  onStop(startHousekeeping(parts, settings, log));
  return { url, desktopName, fault: () => connection.fault ?? worker.fault };
}

export async function startDaemon(settings: Settings, log: Log, desktop?: DesktopChoice): Promise<Daemon> {
  const cleanUps: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (let cleanUp = cleanUps.pop(); cleanUp; cleanUp = cleanUps.pop()) {
      await Promise.resolve()
        .then(cleanUp)
        .catch((err) => log.warn({ err }, 'a part did not stop cleanly'));
    }
  }
  try {
    return { ...(await start(settings, log, desktop, (cleanUp) => cleanUps.push(cleanUp))), stop };
  } catch (error) {
    await stop();
    throw isDamage(error) ? new Error(describeDamage(join(settings.home, 'reprise.db'))) : error;
  }
}
