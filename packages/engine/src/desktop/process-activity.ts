import { readdirSync, readFileSync } from 'node:fs';

/**
 * A value that stays the same for as long as every thread of a process sleeps. It is `busy` while a thread can run,
 * `stopped` under SIGSTOP, and `undefined` when the process cannot be seen.
 */
export function activityOf(pid: number): string | undefined {
  try {
    const threads = readdirSync(`/proc/${pid}/task`).map((tid) =>
      readFileSync(`/proc/${pid}/task/${tid}/status`, 'latin1'),
    );
    const states = threads.map((status) => status.match(/^State:\s+(\w)/m)?.[1]).join('');
    if (/Z/.test(states)) return undefined;
    if (/[Tt]/.test(states)) return 'stopped';
    return /[RD]/.test(states) ? 'busy' : threads.map((status) => status.match(/ctxt_switches:\s+\d+/g)).join();
  } catch (error) {
    // A thread ended between the listing and the reading.
    return /task\/\d+/.test((error as NodeJS.ErrnoException).path ?? '') ? 'busy' : undefined;
  }
}
