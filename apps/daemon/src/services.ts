import type { Registry } from 'prom-client';
import type { Settings } from './config/settings.ts';
import type { Database } from './db/database.ts';
import type { Fleet } from './features/desktops/fleet.ts';
import type { Supervisor } from './features/desktops/worker-supervisor.ts';
import type { EventLog } from './features/events/log.ts';
import type { ProposalStore } from './features/evolution/store.ts';
import type { Captures } from './features/recordings/controller.ts';
import type { RecordingStore } from './features/recordings/store.ts';
import type { Dispatcher } from './features/runs/dispatcher.ts';
import type { Screenshots } from './features/runs/screenshots.ts';
import type { RunStore } from './features/runs/store.ts';
import type { Watchdog } from './features/runs/watchdog.ts';
import type { ImageStore } from './features/tasks/images.ts';
import type { TaskStore } from './features/tasks/store.ts';
import type { Bus } from './queue/fleet-connection.ts';
import type { Disk } from './system/disk.ts';
import type { Log } from './system/log.ts';

/** The daemon's parts, as its routes get them. server.ts puts them together. */
export interface Services {
  settings: Settings;
  log: Log;
  db: Database;
  disk: Disk;
  events: EventLog;
  recordings: RecordingStore;
  tasks: TaskStore;
  proposals: ProposalStore;
  images: ImageStore;
  runs: RunStore;
  screenshots: Screenshots;
  bus: Bus;
  worker: Supervisor;
  fleet: Fleet;
  captures: Captures;
  dispatcher: Dispatcher;
  watchdog: Watchdog;
  metrics: Registry;
}
