// What /proc says of a process. One that is gone, or another user's, says nothing.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const fileOf = (pid: number, name: string): string => attempt(() => readFileSync(`/proc/${pid}/${name}`, 'utf8')) ?? '';

export const linkOf = (pid: number, name: 'cwd' | 'exe' | 'fd/0'): string | undefined =>
  attempt(() => readlinkSync(`/proc/${pid}/${name}`));

export function argumentsOf(pid: number): string[] {
  const words = fileOf(pid, 'cmdline').replace(/\0+$/, '').split('\0');
  const [first = ''] = words;
  // Chromium and Electron overwrite their arguments with one string.
  if (words.length === 1 && first !== linkOf(pid, 'exe'))
    return first.split(/ +(?=--|[a-z][\w+-]*:\S)/).filter(Boolean);
  return words;
}

export const variableOf = (pid: number, name: string): string | undefined =>
  fileOf(pid, 'environ')
    .split('\0')
    .find((entry) => entry.startsWith(`${name}=`))
    ?.slice(name.length + 1);

export interface Status {
  pid: number;
  name: string;
  parent: number;
  session: number;
  /** The process group that its terminal's keys go to; -1 without a terminal. */
  foreground: number;
  /** Running or about to, as opposed to waiting for something. */
  busy: boolean;
}

export function statusOf(pid: number): Status | undefined {
  const [, name, rest] = /^\d+ \((.*)\) (.*)/s.exec(fileOf(pid, 'stat')) ?? [];
  const [state, parent, , session, , foreground] = rest?.split(' ') ?? [];
  if (name === undefined || state === 'Z') return undefined;
  return {
    pid,
    name,
    parent: Number(parent),
    session: Number(session),
    foreground: Number(foreground),
    busy: state === 'R' || state === 'D',
  };
}

export function childrenOf(pid: number): Status[] {
  const listed = attempt(() =>
    readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' '),
    ),
  );
  return (listed ?? readdirSync('/proc'))
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => statusOf(Number(name)) ?? [])
    .filter((it) => it.parent === pid);
}
