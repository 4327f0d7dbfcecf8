// What `export` and `import` both know of the files that tasks are kept in.
import { stat } from 'node:fs/promises';

export const EXTENSION = '.reprise.json';

export const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
