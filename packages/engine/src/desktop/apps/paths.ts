import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';

export const expandHome = (path: string, env: NodeJS.ProcessEnv): string =>
  path.replace(/^~(?=\/|$)/, () => env.HOME ?? homedir());

/** Whether both name one file or folder that exists. */
export function isSamePath(a: string | undefined, b: string, env: NodeJS.ProcessEnv): boolean {
  const other = expandHome(b, env);
  return a !== undefined && existsSync(a) && existsSync(other) && realpathSync(a) === realpathSync(other);
}

/** The kernel stamps files by a clock that lags by up to one tick. */
export const STAMP_LAG_MS = 10;
