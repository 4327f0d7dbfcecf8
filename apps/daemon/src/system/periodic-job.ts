import PQueue from 'p-queue';

export interface PeriodicJob {
  /** Does the work now or, if it is under way, once more afterwards. */
  trigger(): void;
  stop(): void;
}

/** Does `work` at the start, at each interval and on demand, but never twice at the same time. */
export function startPeriodicJob(everyMs: number, work: () => unknown, onError: (error: unknown) => void): PeriodicJob {
  const queue = new PQueue({ concurrency: 1 });
  // The work begins only after the caller's own code has returned, because a constructor or an event may trigger it.
  const workOnce = () => Promise.resolve().then(work).catch(onError);
  const trigger = () => {
    if (!queue.size) void queue.add(workOnce);
  };
  const timer = setInterval(trigger, everyMs);
  trigger();
  return {
    trigger,
    stop() {
      queue.pause();
      clearInterval(timer);
    },
  };
}
