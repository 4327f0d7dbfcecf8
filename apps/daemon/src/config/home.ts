import { chmodSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '@reprise/engine/text/decode';

/** The text of a small file in Reprise's home, if it is there. */
export function readHomeFile(home: string, name: string): string | undefined {
  try {
    return decodeText(readFileSync(join(home, name))).trim() || undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

export function makeHome(home: string): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  chmodSync(home, 0o700);
}

/** Replaces a file in Reprise's home atomically. Only this user can read it. */
export function writeHomeFile(home: string, name: string, text: string): void {
  if (readHomeFile(home, name) === text) return;
  const temporary = join(home, `${name}.new`);
  writeFileSync(temporary, `${text}\n`, { mode: 0o600, flush: true });
  renameSync(temporary, join(home, name));
}

/** The value in a file of Reprise's home, such as the token. The first call makes a random one, and stores it. */
export function readOrCreateRandomValue(home: string, name: string, bytes: number): string {
  const value = readHomeFile(home, name) ?? Buffer.from(crypto.getRandomValues(new Uint8Array(bytes))).toString('hex');
  writeHomeFile(home, name, value);
  return value;
}
