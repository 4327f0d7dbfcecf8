// What runs in a terminal window, and whether it is ready for a command.
import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Element } from '../atspi/element.ts';
import type { WindowInfo } from '../ports/display.ts';
import { isShell, isTerminal } from './kinds.ts';
import { childrenOf, linkOf, statusOf, variableOf } from './process.ts';

export interface TerminalSession {
  tty: string;
  cwd?: string;
  /** The program that the keys go to. */
  program: string;
  /** A shell has the keys and waits for them. */
  idle: boolean;
}

const LINE_REACH = 2000;
const PROMPT_END = /[$#%>❯»λ](?: |$)/u;
const ASKS_FOR_SECRET = /(pass(word|phrase|code)|\bPIN\b|secret|token)[^\n]*[:?] *$/i;

/** The sessions that may be the one in the window, the last one used first. Tabs make several. */
export function sessionsOf(window: WindowInfo): TerminalSession[] {
  if (!window.pid || window.kind !== 'normal' || !isTerminal(window.class)) return [];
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

export interface CaretLine {
  before: string;
  after: string;
}

export async function caretLine(terminal: Element | undefined): Promise<CaretLine | undefined> {
  const text = (await terminal?.role()) === 'terminal' ? await terminal?.aroundCaret(LINE_REACH) : undefined;
  return text && { before: text.before.split('\n').at(-1) ?? '', after: text.after.split('\n')[0] ?? '' };
}

/** Whether the line is a prompt with nothing typed at it. A prompt of an unknown shape is not trusted. */
export function isBarePrompt({ before, after }: CaretLine): boolean {
  const end = PROMPT_END.exec(before);
  // Far to the right there may be a second prompt.
  return end !== null && before.slice(end.index + 1).trim() === '' && /^\s*$|^\s{8}/.test(after);
}

/** Whether a password is being asked for. Line editors turn the echo off too, but they also leave canonical mode. */
export async function hidesInput(session: TerminalSession, line?: CaretLine): Promise<boolean> {
  const { stdout } = await promisify(execFile)('stty', ['-a', '-F', session.tty]).catch(() => ({ stdout: '' }));
  const flags = stdout.split(/\s+/);
  if (flags.includes('-echo') && flags.includes('icanon')) return true;
  // Through ssh, or sudo's own terminal, only the prompt's words tell.
  return (
    line !== undefined && !flags.includes('echo') && ASKS_FOR_SECRET.test(line.before) && !PROMPT_END.test(line.before)
  );
}
