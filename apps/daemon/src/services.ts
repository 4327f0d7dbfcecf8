import type { Registry } from 'prom-client';
import type { Settings } from './config/settings.ts';
import type { Database } from './db/database.ts';
import type { Fleet } from './desktops/fleet.ts';
import type { EventLog } from './events/log.ts';
import type { ProposalStore } from './evolution/store.ts';
import type { Disk } from './ops/disk.ts';
import type { Log } from './ops/log.ts';
import type { Bus } from './queue/bus.ts';
import type { Captures } from './recordings/captures.ts';
import type { RecordingStore } from './recordings/store.ts';
import type { Dispatcher } from './runs/dispatcher.ts';
import type { Screenshots } from './runs/screenshots.ts';
import type { RunStore } from './runs/store.ts';
import type { Watchdog } from './runs/watchdog.ts';
import type { ImageStore } from './tasks/images.ts';
import type { TaskStore } from './tasks/store.ts';
import type { Supervisor } from './worker/supervisor.ts';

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
