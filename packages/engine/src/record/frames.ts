// A recording on disk: one JSON line for each frame, and a later line for its effect.

import { join } from 'node:path';
import type { Frame, FrameEffect } from '@reprise/schema';
import { appendJsonLine, readJsonLines } from './json-lines.ts';

type Line = Frame | { effectOf: number; effect: FrameEffect };

const fileIn = (dir: string): string => join(dir, 'frames.jsonl');

export const appendLine = (dir: string, line: Line): Promise<void> => appendJsonLine(fileIn(dir), line);

export async function readFrames(dir: string): Promise<Frame[]> {
  const frames = new Map<number, Frame>();
  for (const line of await readJsonLines<Line>(fileIn(dir))) {
    if ('index' in line) frames.set(line.index, line);
    else Object.assign(frames.get(line.effectOf) ?? {}, { effect: line.effect });
  }
  return [...frames.values()];
}

/** A gesture is written when it ends, so the change of windows that it caused may stand before it. */
export const inOrderOfTime = (frames: Frame[]): Frame[] =>
  frames.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
