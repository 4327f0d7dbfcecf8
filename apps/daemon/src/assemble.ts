// Makes the daemon's long-lived objects, and hands each the others that it uses. No feature imports this file.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readOrCreateRandomValue } from './config/home.ts';
import type { Settings } from './config/settings.ts';
import { DatabaseDamage } from './db/damage.ts';
import { openDatabase } from './db/database.ts';
import type { DesktopSource } from './features/desktops/desktop-source.ts';
import { Fleet } from './features/desktops/fleet.ts';
import { WorkerSupervisor } from './features/desktops/worker-supervisor.ts';
import { EventLog } from './features/events/log.ts';
import { Evolver } from './features/evolution/evolver.ts';
import { ProposalStore } from './features/evolution/store.ts';
import { ArtifactStore } from './features/files/artifacts.ts';
import { UploadStore } from './features/files/uploads.ts';
import { createMetrics } from './features/health/metrics.ts';
import { RecordingAnalyzer } from './features/recordings/analyzer.ts';
import { RecordingController } from './features/recordings/controller.ts';
import { RecordingStore } from './features/recordings/store.ts';
import { Dispatcher } from './features/runs/dispatcher.ts';
import { RunDisposal } from './features/runs/disposal.ts';
import { Grants } from './features/runs/grants.ts';
import { ScreenshotStore } from './features/runs/screenshots.ts';
import { RunStore } from './features/runs/store.ts';
import { Watchdog } from './features/runs/watchdog.ts';
import { SecretStore } from './features/secrets/store.ts';
import { ImageStore } from './features/tasks/images.ts';
import { TaskStore } from './features/tasks/store.ts';
import { TokenStore } from './features/tokens/store.ts';
import { WebhookSender } from './features/webhooks/sender.ts';
import { WebhookStore } from './features/webhooks/store.ts';
import { ALL_DAEMONS } from './protocol/fleet.ts';
import type { WorkerConfig } from './protocol/ipc.ts';
import { FleetConnection } from './queue/fleet-connection.ts';
import { FleetKey } from './queue/fleet-key.ts';
import { Producer } from './queue/producer.ts';
import { Disk } from './system/disk.ts';
import type { Log } from './system/log.ts';

/** Registers a clean-up. They run in reverse order, when the daemon stops or when its start fails. */
export type OnStop = (cleanUp: () => unknown) => void;

export type DaemonParts = ReturnType<typeof assemble>;

export function assemble(settings: Settings, config: WorkerConfig, desktop: DesktopSource, log: Log, onStop: OnStop) {
  const { home, env, claude, REPRISE_SCREENSHOT_DAYS: days, REPRISE_SCREENSHOT_MB: megabytes } = settings;
  const { daemonId, desktop: desktopName, pools } = config;

  const db = openDatabase(join(home, 'reprise.db'));
  onStop(() => db.$client.close());
  const damage = new DatabaseDamage(join(home, 'reprise.db'));
  const disk = new Disk(home);
  const events = new EventLog(db);
  const tasks = new TaskStore(db, events);
  const recordings = new RecordingStore(join(home, 'recordings'), db, events);
  const proposals = new ProposalStore(db, events, tasks);
  const images = new ImageStore(join(home, 'images'));
  const runs = new RunStore(db, events);
  const screenshots = new ScreenshotStore(join(home, 'screenshots'), db, disk, { days, megabytes });
  const uploads = new UploadStore(join(home, 'files'));
  const artifacts = new ArtifactStore(join(home, 'artifacts'));
  const disposal = new RunDisposal({ runs, screenshots, artifacts });
  // The fleet's key is known to other machines, and changes with the token, so what is stored has a key of its own.
  const storageKey = new FleetKey(readOrCreateRandomValue(home, 'secrets.key', 32));
  const secrets = new SecretStore(db, storageKey);
  const webhooks = new WebhookStore(db, storageKey);
  const tokens = new TokenStore(db, tasks);

  const connection = new FleetConnection(config.redis, new FleetKey(config.fleetSecret), daemonId, [ALL_DAEMONS]);
  onStop(() => connection.close());
  const producer = new Producer(connection);
  const worker = new WorkerSupervisor(config, desktop, log);
  const fleet = new Fleet({ daemonId, name: desktopName, pools }, db, connection, worker);

  const recordingController = new RecordingController({ recordings, worker, connection, producer, disk, log });
  const analyzer = new RecordingAnalyzer({
    recordings,
    tasks,
    images,
    claude,
    ocrLanguages: settings.ocrLanguages,
    env,
  });
  const queueTimeoutMs = settings.REPRISE_QUEUE_TIMEOUT_S * 1000;
  const dispatcher = new Dispatcher({
    runs,
    fleet,
    connection,
    producer,
    disk,
    queueTimeoutMs,
    tasks,
    secrets,
    uploads,
  });
  // It comes before the watchdog, which at once ends the runs that a crash cut off.
  const sender = new WebhookSender({ webhooks, runs, connection, log });
  onStop(() => sender.stop());
  const watchdog = new Watchdog({ runs, connection, producer, worker, log });
  onStop(() => watchdog.stop());
  const metrics = createMetrics({ runs, fleet, connection, worker, disk, screenshots });
  const evolver = new Evolver({ tasks, runs, proposals, images, screenshots, claude, env, desktopName, log });
  onStop(() => evolver.stop());
  const grants = new Grants({ connection, runs, tasks, images, screenshots, secrets, uploads, artifacts });

  const userHome = (env.HOME ?? homedir()).replace(/\/+$/, '');
  const stores = {
    artifacts,
    events,
    images,
    proposals,
    recordings,
    runs,
    screenshots,
    secrets,
    tasks,
    tokens,
    uploads,
    webhooks,
  };
  const work = { analyzer, damage, dispatcher, disposal, grants, recordingController, watchdog };
  return { ...stores, ...work, connection, desktopName, disk, fleet, metrics, userHome, worker };
}
