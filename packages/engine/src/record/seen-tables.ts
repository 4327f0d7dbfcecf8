// The file in a recording that holds the tables from which the person may have worked.

import { join } from 'node:path';
import type { FrameWindow } from '@reprise/schema';
import { appendJsonLine, readJsonLines } from './json-lines.ts';

/** A table as it was at one time. */
export interface SeenTable {
  at: string;
  window: FrameWindow;
  role: string;
  isSheet: boolean;
  headers: string[];
  /** Its first rows, and those that the person worked in. */
  rows: string[][];
  rowCount: number;
}

const fileIn = (dir: string): string => join(dir, 'tables.jsonl');

export const appendSeenTable = (dir: string, table: SeenTable): Promise<void> => appendJsonLine(fileIn(dir), table);

/** The earliest first. */
export const readSeenTables = (dir: string): Promise<SeenTable[]> => readJsonLines(fileIn(dir));
