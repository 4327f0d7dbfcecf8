import type { DaemonParts } from './assemble.ts';
import type { Settings } from './config/settings.ts';
import type { Log } from './system/log.ts';
import { collectGarbageWhenIdle } from './system/memory.ts';
import { startPeriodicJob } from './system/periodic-job.ts';

/** Redis is often not connected yet this soon after the start, which is not worth a warning. */
const STARTING_S = 5;
const DAY_MS = 24 * 3_600_000;

async function deleteExpired({ disposal, recordings }: DaemonParts, settings: Settings): Promise<void> {
  const { REPRISE_RUN_DAYS: runDays, REPRISE_RECORDING_DAYS: recordingDays } = settings;
  const ago = (days: number) => new Date(Date.now() - days * DAY_MS);
  if (runDays) await disposal.deleteEndedBefore(ago(runDays));
  if (recordingDays) for (const id of recordings.endedBefore(ago(recordingDays))) await recordings.delete(id);
}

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
export function startHousekeeping(parts: DaemonParts, settings: Settings, log: Log): () => void {
  const { damage, disk, screenshots, images, tasks, events, recordingController, runs, uploads } = parts;
  const every = (ms: number, work: () => unknown) =>
    startPeriodicJob(ms, work, (err) => log.warn({ err }, damage.note(err) ?? 'housekeeping failed'));
  const jobs = [
    every(2000, () => disk.updateReserve()),
    every(60_000, () => Promise.all([screenshots.prune(), recordingController.endOrphanedRecordings()])),
    every(3_600_000, () => Promise.all([deleteExpired(parts, settings), uploads.prune()])),
    every(DAY_MS, () => Promise.all([images.prune(tasks.usedImages()), events.pruneNotices()])),
    every(DAY_MS, () => damage.check().then(() => damage.fault && log.error(damage.fault))),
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
