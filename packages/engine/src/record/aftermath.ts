// The file in a recording that holds what the inputs led to: one JSON line for each change of a window, or written file.

import { join } from 'node:path';
import type { ContentChange, LastPicture, WrittenFile } from '@reprise/schema';
import { appendJsonLine, readJsonLines } from './json-lines.ts';

type Line = ContentChange | LastPicture | WrittenFile;

const FILE = 'aftermath.jsonl';

export interface Aftermath {
  changes: ContentChange[];
  files: WrittenFile[];
  lastPicture?: LastPicture;
}

export const appendAftermath = (dir: string, line: Line): Promise<void> => appendJsonLine(join(dir, FILE), line);

/** `undefined` for a recording that was made before Reprise kept this. */
export async function readAftermath(dir: string): Promise<Aftermath | undefined> {
  const lines = await readJsonLines<Line>(join(dir, FILE));
  if (!lines.length) return undefined;
  return {
    changes: lines.filter((it) => 'window' in it),
    files: lines.filter((it) => 'file' in it),
    lastPicture: lines.find((it) => 'image' in it),
  };
}
