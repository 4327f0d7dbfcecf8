// Reads and writes X authority files. The `x11` package can only read the one that this process's own variables name.
import { readFile } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { join } from 'node:path';

const ANY_HOST = 0xffff;
const SCHEME = 'MIT-MAGIC-COOKIE-1';

/** An authority file whose one cookie holds for any host and display number. */
export function authorityFile(cookie: Buffer): Buffer {
  const u16 = (value: number) => Buffer.from([value >> 8, value & 0xff]);
  return Buffer.concat([u16(ANY_HOST), u16(0), u16(0), u16(SCHEME.length), Buffer.from(SCHEME), u16(16), cookie]);
}

function* entries(file: Buffer) {
  let at = 0;
  const u16 = () => {
    at += 2;
    return at <= file.length ? file.readUInt16BE(at - 2) : 0;
  };
  const field = () => {
    const length = u16();
    at += length;
    return file.toString('latin1', at - length, at);
  };
  while (at < file.length) yield { family: u16(), host: field(), display: field(), name: field(), data: field() };
}

/**
 * The cookie for this host and display. Failing that, any host's is used, because the host name differs in a container
 * and after a machine was renamed.
 */
export async function readCookie(env: NodeJS.ProcessEnv, host: string, display: string) {
  const path = env.XAUTHORITY || join(env.HOME ?? homedir(), '.Xauthority');
  const file = await readFile(path).catch(() => Buffer.alloc(0));
  const fitting = [...entries(file)].filter((it) => it.name === SCHEME && (!it.display || it.display === display));
  const wanted = ['', 'unix', 'localhost'].includes(host) ? hostname() : host;
  const entry = fitting.find((it) => it.family === ANY_HOST || it.host === wanted) ?? fitting[0];
  return { name: entry?.name ?? '', data: entry?.data ?? '' };
}
