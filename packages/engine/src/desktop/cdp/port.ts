// Finds the debugging port of the browser behind a window, without touching any port that is not its own.
import { readdir, readFile, readlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';

const LISTENING = '0A';
const HOSTS: Record<string, string> = {
  '0100007F': '127.0.0.1',
  '00000000': '127.0.0.1',
  '00000000000000000000000001000000': '[::1]',
};

const textOf = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');

/** Chromium joins its arguments with spaces, so a folder's name may end at any of them. */
function profileFolders(commandLine: string): string[] {
  const words = commandLine.match(/[ \0]--user-data-dir=([^\0]+)/)?.[1]?.split(' ') ?? [];
  return words.map((_, i) => words.slice(0, i + 1).join(' ')).reverse();
}

async function announcedPorts(pid: number): Promise<number[]> {
  const commandLine = await textOf(`/proc/${pid}/cmdline`);
  const asked = commandLine.match(/[ \0]--remote-debugging-port=(\d+)/)?.[1];
  if (asked === undefined) return [];
  if (Number(asked)) return [Number(asked)];
  const files = profileFolders(commandLine).map((dir) => join(resolve(`/proc/${pid}/cwd`, dir), 'DevToolsActivePort'));
  return (await Promise.all(files.map(textOf))).map((text) => Number.parseInt(text, 10)).filter(Boolean);
}

/** `host:port`, if the process asked for a debugging port and is the one that listens on it. */
export async function debuggingAddress(pid: number): Promise<string | undefined> {
  const ports = await announcedPorts(pid);
  if (!ports.length) return undefined;
  const descriptors = await readdir(`/proc/${pid}/fd`).catch(() => []);
  const held = await Promise.all(descriptors.map((fd) => readlink(`/proc/${pid}/fd/${fd}`).catch(() => '')));
  const tables = await Promise.all(['tcp', 'tcp6'].map((table) => textOf(`/proc/net/${table}`)));
  for (const row of tables.join('').split('\n')) {
    const [, local = '', , state, , , , , , inode] = row.trim().split(/\s+/);
    const [address = '', hexPort = ''] = local.split(':');
    const [host, port] = [HOSTS[address], Number.parseInt(hexPort, 16)];
    if (host && state === LISTENING && ports.includes(port) && held.includes(`socket:[${inode}]`))
      return `${host}:${port}`;
  }
  return undefined;
}
