// systemd's own commands.
import { spawnSync } from 'node:child_process';
import { UNITS_FOLDER } from './units.ts';

/** Runs a command, and returns its error message if it failed. */
export function tryCommand(command: string, ...args: string[]): string | undefined {
  const { status, stderr, error } = spawnSync(command, args, { encoding: 'utf8' });
  return status === 0 ? undefined : (error?.message ?? stderr.trim());
}

export function systemctl(...args: string[]): void {
  const fault = tryCommand('systemctl', '--user', ...args);
  if (fault !== undefined)
    throw new Error(`The units are in ${UNITS_FOLDER}, but \`systemctl --user ${args.join(' ')}\` failed: ${fault}`);
}

/** When a calendar time next comes, in ISO 8601, or `null` if it never does. */
export function nextTimeOf(when: string): string | null {
  const env = { ...process.env, LC_ALL: 'C' };
  const { stdout } = spawnSync('systemd-analyze', ['calendar', '--', when], { encoding: 'utf8', env });
  const [, day, time] = /(?:Next elapse|\(in UTC\)): \w+ (\S+) (\S+) UTC/.exec(stdout ?? '') ?? [];
  return day ? `${day}T${time}.000Z` : null;
}
