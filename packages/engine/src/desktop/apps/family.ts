import type { ProcessFamily } from '../ports/apps.ts';
import { statusOf } from './process.ts';

/** A launcher may end and leave its app behind in its session, and an app may begin a session of its own under it. */
export function familyOf(leader: number): ProcessFamily {
  const includes = (pid: number): boolean => {
    const status = statusOf(pid);
    return status !== undefined && (status.session === leader || (status.parent > 1 && includes(status.parent)));
  };
  return {
    includes,
    end(pid, force) {
      if (includes(pid)) process.kill(pid, force ? 'SIGKILL' : 'SIGTERM');
    },
  };
}
