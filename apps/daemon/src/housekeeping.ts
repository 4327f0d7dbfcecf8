import type { DaemonParts } from './assemble.ts';
import type { Log } from './system/log.ts';
import { collectGarbageWhenIdle } from './system/memory.ts';
import { startPeriodicJob } from './system/periodic-job.ts';

/** Redis is often not connected yet this soon after the start, which is not worth a warning. */
const STARTING_S = 5;

/**
 * Logs the end of each run, and each time that Redis or the desktop goes down or comes up. Returns a function to stop.
 */
function logChanges({ runs, connection, worker }: DaemonParts, log: Log): () => void {
  runs.on('ended', ({ id, taskId, desktop, status, durationMs, error }) =>
    log.info({ runId: id, taskId, desktop, status, durationMs, code: error?.code }, 'run ended'),
  );
  const lastFaults = new Map<string, string | undefined>();
  function logIfChanged(part: string, fault: string | undefined): void {
    if (lastFaults.get(part) === fault) return;
    lastFaults.set(part, fault);
    log[fault ? 'warn' : 'info']({ part, fault }, `${part} is ${fault ? 'down' : 'up'}`);
  }
  connection.on(
    'change',
    () => (connection.up || process.uptime() > STARTING_S) && logIfChanged('redis', connection.fault),
  );
  const logDesktop = () => logIfChanged('desktop', worker.fault);
  worker.on('activity', logDesktop);
  // The worker is stopped after this, which is no fault of the desktop.
  return () => worker.off('activity', logDesktop);
}

/**
 * Starts the jobs that free disk space and memory, and the log lines that an operator looks for. Returns a function to
 * stop.
 */
export function startHousekeeping(parts: DaemonParts, log: Log): () => void {
  const { disk, screenshots, images, tasks, events, recordingController, runs } = parts;
  const every = (ms: number, work: () => unknown) =>
    startPeriodicJob(ms, work, (err) => log.warn({ err }, 'housekeeping failed'));
  const jobs = [
    every(2000, () => disk.updateReserve()),
    every(60_000, () => Promise.all([screenshots.prune(), recordingController.endOrphanedRecordings()])),
    every(24 * 3_600_000, () => Promise.all([images.prune(tasks.usedImages()), events.pruneNotices()])),
  ];
  const stopLogging = logChanges(parts, log);
  runs.on(
    'ended',
    collectGarbageWhenIdle(() => !runs.running().length),
  );

  return () => {
    stopLogging();
    for (const job of jobs) job.stop();
  };
}
