// The daemon's real stores on a database in memory, and short ways to put runs in them.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { RunOptions } from '@reprise/schema';
import Sqlite from 'better-sqlite3';
import { onTestFinished, vi } from 'vitest';
import { setUpDatabase } from '../src/db/database.ts';
import { EventLog } from '../src/features/events/log.ts';
import { ProposalStore } from '../src/features/evolution/store.ts';
import { UploadStore } from '../src/features/files/uploads.ts';
import { ScreenshotStore } from '../src/features/runs/screenshots.ts';
import { pendingStep } from '../src/features/runs/steps.ts';
import { RunStore } from '../src/features/runs/store.ts';
import { SecretStore } from '../src/features/secrets/store.ts';
import { ImageStore } from '../src/features/tasks/images.ts';
import { TaskStore } from '../src/features/tasks/store.ts';
import { TokenStore } from '../src/features/tokens/store.ts';
import { FleetKey } from '../src/queue/fleet-key.ts';
import { Disk } from '../src/system/disk.ts';

const MIGRATIONS = fileURLToPath(new URL('../migrations', import.meta.url));

export const QUEUE = 'replay-here';
export const PAUSE = { name: 'Pause', steps: [{ action: 'wait', ms: 1 }] };

/** Call it inside a test, which cleans up when it ends. */
export function createStores() {
  const home = mkdtempSync(join(tmpdir(), 'reprise-unit-'));
  const db = setUpDatabase(new Sqlite(':memory:'), MIGRATIONS);
  onTestFinished(() => {
    db.$client.close();
    rmSync(home, { recursive: true });
  });
  const events = new EventLog(db);
  const tasks = new TaskStore(db, events);
  const runs = new RunStore(db, events);

  /** Queues a run of the task's current version, and returns its id. `fields` replace those of its row. */
  function queueRun(taskId: string, { options = {}, ...fields } = {}): string {
    const { name, version, steps } = tasks.get(taskId);
    return runs.add({
      id: randomUUID(),
      taskId,
      taskName: name,
      taskVersion: version,
      queue: QUEUE,
      desktop: 'here',
      expiresAt: Date.now() + 3_600_000,
      params: {},
      options: RunOptions.parse(options),
      steps: steps.map(({ id, description }, i) => pendingStep({ stepId: id, order: i + 1, description })),
      ...fields,
    }).id;
  }

  return {
    db,
    home,
    secrets: new SecretStore(db, new FleetKey('storage')),
    uploads: new UploadStore(join(home, 'files')),
    tokens: new TokenStore(db, tasks),
    events,
    tasks,
    runs,
    proposals: new ProposalStore(db, events, tasks),
    images: new ImageStore(join(home, 'images')),
    screenshots: new ScreenshotStore(join(home, 'screenshots'), db, new Disk(home), { days: 1, megabytes: 1 }),
    log: { warn: vi.fn() },
    queueRun,
    eventTypes: (runId: string) => events.ofRun(runId).map(({ json }) => JSON.parse(json).type),
  };
}

/** Stops the clock for the rest of the test. Returns a function that moves it on and runs the timers that fall due. */
export function driveClock() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  return (ms: number) => vi.advanceTimersByTimeAsync(ms);
}
