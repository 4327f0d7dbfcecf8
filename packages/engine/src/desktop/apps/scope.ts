// Under systemd an app needs a scope of its own, or it would be ended with the daemon.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** From 258 on, systemd-run expands `$NAME` in a scope's arguments. Before 254 it refuses the flag that stops this. */
const FIRST_WITH_EXPANSION_FLAG = 254;

/** The options for the systemd-run that printed this for `--version`. */
export function scopeOptions(versionText: string): string[] {
  const version = Number(/^systemd (\d+)/.exec(versionText)?.[1]);
  const literal = version >= FIRST_WITH_EXPANSION_FLAG ? ['--expand-environment=no'] : [];
  return ['--user', '--scope', '--quiet', '--collect', ...literal];
}

/** The words to put before an app's command. There are none outside systemd, or where no scope can be made. */
export async function scopeFor(env: NodeJS.ProcessEnv): Promise<string[]> {
  if (!process.env.INVOCATION_ID) return [];
  const systemdRun = (...args: string[]) => promisify(execFile)('systemd-run', args, { env, timeout: 2000 });
  try {
    const options = scopeOptions((await systemdRun('--version')).stdout);
    await systemdRun(...options, 'true');
    return ['systemd-run', ...options];
  } catch {
    return [];
  }
}
