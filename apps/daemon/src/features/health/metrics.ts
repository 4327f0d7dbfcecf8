import { readFileSync } from 'node:fs';
import { DesktopInfo, RunStatus } from '@reprise/schema';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { Disk } from '../../system/disk.ts';
import type { Fleet } from '../desktops/fleet.ts';
import type { WorkerSupervisor } from '../desktops/worker-supervisor.ts';
import type { ScreenshotStore } from '../runs/screenshots.ts';
import { isEnded } from '../runs/steps.ts';
import type { RunStore } from '../runs/store.ts';

function residentBytes(pid: number | undefined): number {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024;
  } catch {
    return 0;
  }
}

interface Dependencies {
  runs: RunStore;
  fleet: Fleet;
  connection: FleetConnection;
  worker: WorkerSupervisor;
  disk: Disk;
  screenshots: ScreenshotStore;
}

/** No label holds a name that a user chose, so the number of series is fixed. */
export function createMetrics({ runs, fleet, connection, worker, disk, screenshots }: Dependencies): Registry {
  const registry = new Registry();
  const named = (name: string, help: string) => ({ name: `reprise_${name}`, help, registers: [registry] });

  function gauge(name: string, help: string, read: () => number): void {
    const metric: Gauge = new Gauge({ ...named(name, help), collect: () => metric.set(read()) });
  }
  function gauges(name: string, help: string, label: string, read: () => Record<string, number | boolean>): void {
    const collect = () => {
      for (const [key, value] of Object.entries(read())) metric.labels(key).set(Number(value));
    };
    const metric: Gauge = new Gauge({ ...named(name, help), labelNames: [label], collect });
  }

  gauges('up', 'Whether a part works', 'part', () => ({
    redis: connection.up,
    desktop: !worker.fault,
    disk: !disk.fault,
  }));
  gauges('desktops', 'Desktops in the fleet', 'status', () => {
    const all = fleet.list();
    return Object.fromEntries(
      DesktopInfo.shape.status.options.map((it) => [it, all.filter(({ status }) => status === it).length]),
    );
  });
  gauges('memory_bytes', 'Resident memory', 'process', () => ({
    daemon: process.memoryUsage.rss(),
    worker: residentBytes(worker.pid),
  }));
  gauge('runs_queued', 'Runs that wait for a desktop', () => runs.queuedCount);
  gauge('runs_running', 'Runs that are being done', () => runs.running().length);
  gauge('screenshot_bytes', "The size of the runs' screenshots", () => screenshots.bytes);
  gauge('disk_free_bytes', "Free space on the disk of Reprise's home", () => disk.freeBytes);

  const buckets = [0.05, 0.25, 1, 2.5, 5, 15, 60, 300, 1800];
  const ended = new Counter({ ...named('runs_total', 'Runs that have ended'), labelNames: ['status'] });
  const errors = new Counter({ ...named('run_errors_total', 'Why runs did not pass'), labelNames: ['code'] });
  const steps = new Counter({ ...named('steps_total', 'Steps that passed'), labelNames: ['locator'] });
  const duration = new Histogram({ ...named('run_duration_seconds', 'From start to end'), buckets });
  const wait = new Histogram({ ...named('run_wait_seconds', 'From request to start'), buckets });
  for (const status of RunStatus.options.filter(isEnded)) ended.inc({ status }, 0);
  runs.on('ended', (run) => {
    ended.inc({ status: run.status });
    if (run.error) errors.inc({ code: run.error.code });
    for (const { status, locator } of run.steps) if (status === 'passed') steps.inc({ locator: locator ?? 'none' });
    if (run.durationMs !== null) duration.observe(run.durationMs / 1000);
    if (run.startedAt) wait.observe((Date.parse(run.startedAt) - Date.parse(run.createdAt)) / 1000);
  });
  return registry;
}
