import type { Services } from './services.ts';
import { keepSmall } from './system/memory.ts';
import { startChore } from './system/periodic-job.ts';

/** Starts the daemon's upkeep, and the log lines that an operator looks for. Returns the way to stop it. */
export function startHousekeeping(services: Services): () => void {
  const { log, disk, screenshots, images, tasks, events, captures, runs, bus, worker } = services;
  const complain = (err: unknown) => log.warn({ err }, 'housekeeping failed');
  const chores = [
    startChore(2000, () => disk.tend(), complain),
    startChore(60_000, () => Promise.all([screenshots.prune(), captures.closeOrphans()]), complain),
    startChore(24 * 3_600_000, () => Promise.all([images.prune(tasks.usedImages()), events.pruneNotices()]), complain),
  ];

  runs.on('ended', ({ id, taskId, desktop, status, durationMs, error }) =>
    log.info({ runId: id, taskId, desktop, status, durationMs, code: error?.code }, 'run ended'),
  );
  runs.on(
    'ended',
    keepSmall(() => !runs.running().length),
  );
  const told = new Map<string, string | undefined>();
  const tell = (part: string, fault: string | undefined) => {
    if (told.get(part) !== fault) log[fault ? 'warn' : 'info']({ part, fault }, `${part} is ${fault ? 'down' : 'up'}`);
    told.set(part, fault);
  };
  bus.on('change', () => (bus.up || process.uptime() > 5) && tell('redis', bus.fault));
  const tellOfDesktop = () => tell('desktop', worker.fault);
  worker.on('activity', tellOfDesktop);

  return () => {
    worker.off('activity', tellOfDesktop);
    for (const chore of chores) chore.stop();
  };
}
