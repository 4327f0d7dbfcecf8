import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';

const GRACE_MS = 2000;

/** Starts a process in a group of its own. The kernel ends it when this process dies, however that happens. */
export const spawnTied = (command: string, args: string[], options: SpawnOptions): ChildProcess =>
  spawn('setpriv', ['--pdeathsig', 'TERM', '--', command, ...args], { detached: true, ...options });

/** Ends a process from `spawnTied`, with all that it started. */
export async function endTied(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
  const { pid } = child;
  if (pid === undefined) return;
  const signalGroup = (name: NodeJS.Signals) => {
    try {
      process.kill(-pid, name);
    } catch {
      // The whole group has ended already.
    }
  };
  const running = child.exitCode === null && child.signalCode === null;
  signalGroup(signal);
  if (!running) return;
  const timer = setTimeout(signalGroup, GRACE_MS, 'SIGKILL');
  await once(child, 'exit');
  clearTimeout(timer);
}
