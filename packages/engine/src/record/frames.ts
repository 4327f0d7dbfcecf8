// A recording on disk: one JSON line for each frame, and a later line for its effect.
import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Effect, Frame } from '@reprise/schema';

type Line = Frame | { effectOf: number; effect: Effect };

const fileIn = (dir: string): string => join(dir, 'frames.jsonl');

export const appendLine = (dir: string, line: Line): Promise<void> =>
  appendFile(fileIn(dir), `${JSON.stringify(line)}\n`, { mode: 0o600 });

/** A last line that a crash cut short is left out. */
export async function readFrames(dir: string): Promise<Frame[]> {
  const text = await readFile(fileIn(dir), 'utf8').catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? '' : Promise.reject(error),
  );
  const frames = new Map<number, Frame>();
  for (const line of text
    .split('\n')
    .slice(0, -1)
    .map((json) => JSON.parse(json) as Line)) {
    if ('index' in line) frames.set(line.index, line);
    else Object.assign(frames.get(line.effectOf) ?? {}, { effect: line.effect });
  }
  return [...frames.values()];
}
