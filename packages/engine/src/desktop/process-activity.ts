// Tells from /proc whether a process has work to do, for apps that cannot be asked.
import { readdirSync, readFileSync } from 'node:fs';
import type { Progress } from '../progress.ts';

/** Some apps are never idle, such as a terminal that is printing. After this long they are taken to have read their input. */
export const MAX_IDLE_WAIT_MS = 1000;

/** An app always gets this long, so that a ping just before a deadline is not reported as a frozen app. */
export const MIN_ANSWER_MS = 500;

/**
 * A value that stays the same for as long as the threads of a process sleep. It is `busy` while one can run, `stopped`
 * under SIGSTOP, and `undefined` when the process cannot be seen.
 */
export function activityOf(pid: number, threads: 'all' | 'main' = 'all'): string | undefined {
  try {
    const ids = threads === 'main' ? [pid] : readdirSync(`/proc/${pid}/task`);
    const statuses = ids.map((id) => readFileSync(`/proc/${pid}/task/${id}/status`, 'latin1'));
    const states = statuses.map((status) => status.match(/^State:\s+(\w)/m)?.[1]).join('');
    if (/Z/.test(states)) return undefined;
    if (/[Tt]/.test(states)) return 'stopped';
    return /[RD]/.test(states) ? 'busy' : statuses.map((status) => status.match(/ctxt_switches:\s+\d+/g)).join();
  } catch (error) {
    // A thread ended between the listing and the reading.
    return threads === 'all' && /task\/\d+/.test((error as NodeJS.ErrnoException).path ?? '') ? 'busy' : undefined;
  }
}

/** Waits until a process stays asleep during a round trip to the display, by which time it had been sent all input. */
export async function waitUntilAsleep(
  progress: Progress,
  activity: () => string | undefined,
  roundTrip: () => Promise<unknown>,
): Promise<'asleep' | 'timed out' | 'unseen'> {
  const idleWait = progress.within(MAX_IDLE_WAIT_MS);
  for (;;) {
    await roundTrip();
    const before = activity();
    if (before === undefined) return 'unseen';
    await roundTrip();
    if (before !== 'busy' && before !== 'stopped' && before === activity()) return 'asleep';
    if (progress.expired) return 'timed out';
    if (idleWait.expired && before !== 'stopped') return 'asleep';
    await progress.sleep(idleWait.expired ? 20 : 1);
  }
}
