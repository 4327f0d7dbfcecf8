// Keeps what an app writes to its standard error, to tell why it did not start.
import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, ftruncate, openSync, readSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

const MOST_BYTES = 2000;
const MOST_LINES = 5;
const EMPTY_EVERY_MS = 600_000;

export interface ErrorOutput {
  /** What to give the app as its standard error. */
  target: number | 'ignore';
  /** The last lines so far. It still answers after `close`. */
  lastLines(): string;
  close(): void;
}

function lastLinesOf(descriptor: number): string {
  const start = Math.max(0, fstatSync(descriptor).size - MOST_BYTES);
  const bytes = Buffer.alloc(MOST_BYTES);
  const text = bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, MOST_BYTES, start));
  // A line whose start was cut off is left out, because half of a secret would not be recognized and hidden.
  const lines = stripVTControlCharacters(text)
    .split('\n')
    .slice(start ? 1 : 0);
  return lines
    .flatMap((line) => line.trim() || [])
    .slice(-MOST_LINES)
    .join('\n');
}

/** It is a file with no name and not a pipe, because the app outlives Reprise and would then die of a broken pipe. */
export function openErrorOutput(): ErrorOutput {
  const path = join(tmpdir(), `reprise-app-${randomUUID()}`);
  let descriptor: number;
  try {
    descriptor = openSync(path, 'ax+', 0o600);
    unlinkSync(path);
  } catch {
    // A full or missing temporary folder must not keep the app from starting.
    return { target: 'ignore', lastLines: () => '', close: () => {} };
  }
  const emptying = setInterval(() => ftruncate(descriptor, () => {}), EMPTY_EVERY_MS).unref();
  let atClose: string | undefined;
  return {
    target: descriptor,
    lastLines: () => atClose ?? lastLinesOf(descriptor),
    close() {
      if (atClose !== undefined) return;
      atClose = lastLinesOf(descriptor);
      clearInterval(emptying);
      closeSync(descriptor);
    },
  };
}
