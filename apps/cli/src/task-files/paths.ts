// Where the files that tasks are kept in lie, and what they are called.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

export const EXPORT_EXTENSION = '.reprise.json';
export const EVIDENCE_EXTENSION = '.evidence';

export const isYaml = (file: string): boolean => /\.ya?ml$/i.test(file);

export const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isDirectory() ?? false;

/** The YAML and JSON files of a folder, by name. */
export async function taskFilesIn(folder: string, { deep = true } = {}): Promise<string[]> {
  const files: string[] = [];
  for (const name of (await readdir(folder)).sort()) {
    const path = join(folder, name);
    if (name.startsWith('.') || name === 'node_modules' || name.endsWith(EVIDENCE_EXTENSION)) continue;
    if (await isFolder(path)) files.push(...(deep ? await taskFilesIn(path) : []));
    else if (isYaml(name) || /\.json$/i.test(name)) files.push(path);
  }
  return files;
}

/** A file name without its extension, such as `monthly-report`, or `monthly-report-2` if that is taken. */
export function freeFileName(taskName: string, taken: Set<string>): string {
  const dashed = taskName
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  const stem = [...dashed].slice(0, 50).join('') || 'task';
  let name = stem;
  for (let n = 2; taken.has(name); n++) name = `${stem}-${n}`;
  return name;
}
