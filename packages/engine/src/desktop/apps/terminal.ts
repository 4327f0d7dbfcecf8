// What runs in a terminal window or in an app's terminal pane, and whether it is ready for a command.

import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { promisify } from 'node:util';
import { messageOf } from '../../failure.ts';
import { CannotTell } from '../../observation.ts';
import type { Apps, TerminalSession } from '../ports/apps.ts';
import type { WindowInfo } from '../ports/display.ts';
import { childrenOf, linkOf, statusOf, variableOf } from './process.ts';
import { isBrowser } from './profiles.ts';
import { isShell } from './programs.ts';

export function terminalSessions(window: WindowInfo): TerminalSession[] {
  if (!window.pid || window.kind !== 'normal' || isBrowser(window)) return [];
  const leaders = childrenOf(window.pid).filter((it) => it.session === it.pid && it.foreground > 0);
  const own = leaders.filter((it) => variableOf(it.pid, 'WINDOWID') === String(window.id));
  const usedAt = ({ tty }: TerminalSession) => statSync(tty, { throwIfNoEntry: false })?.atimeMs ?? 0;
  return (own.length ? own : leaders)
    .map((leader) => {
      const front = statusOf(leader.foreground);
      // A script is named after its file, and a shell that waits for a command of its own group has a child.
      const waiting =
        front &&
        isShell(front.name) &&
        !front.busy &&
        !childrenOf(front.pid).some((it) => !isShell(it.name) && it.busy);
      const cwd = linkOf(front && isShell(front.name) ? front.pid : leader.pid, 'cwd');
      return { tty: linkOf(leader.pid, 'fd/0') ?? '', cwd, program: front?.name ?? '', idle: waiting === true };
    })
    .sort((a, b) => usedAt(b) - usedAt(a));
}

export async function terminalMode({ tty }: TerminalSession): ReturnType<Apps['terminalMode']> {
  const { stdout } = await promisify(execFile)('stty', ['-a', '-F', tty]).catch((error: unknown) => {
    throw new CannotTell(messageOf(error));
  });
  const flags = stdout.split(/\s+/);
  return { echoes: flags.includes('echo'), readsLines: flags.includes('icanon') };
}
