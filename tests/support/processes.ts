import { readdirSync, readFileSync } from 'node:fs';

const procFile = (pid: number, name: string) => {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
};

/** A zombie counts as ended. */
export const isRunning = (pid: number) => /^State:\s+[^ZX]/m.test(procFile(pid, 'status'));

export const residentMb = (pid: number) => Number(/VmRSS:\s*(\d+)/.exec(procFile(pid, 'status'))?.[1] ?? 0) / 1024;

export const childrenOf = (pid: number) => procFile(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);

/** The child whose command line matches. */
export function childOf(pid: number, command: RegExp) {
  const child = childrenOf(pid).find((it) => command.test(procFile(it, 'cmdline')));
  if (!child) throw new Error(`Process ${pid} has no child like ${command}`);
  return child;
}

/** Those whose command line holds the text. */
export const processesWith = (text: string) =>
  readdirSync('/proc')
    .map(Number)
    .filter((pid) => procFile(pid, 'cmdline').includes(text));
