import { appendFile, readFile } from 'node:fs/promises';

export const appendJsonLine = (path: string, line: unknown): Promise<void> =>
  appendFile(path, `${JSON.stringify(line)}\n`, { mode: 0o600 });

/** A last line that a crash cut short is left out, and a file that was never begun has no lines. */
export async function readJsonLines<Line>(path: string): Promise<Line[]> {
  const text = await readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? '' : Promise.reject(error),
  );
  return text
    .split('\n')
    .slice(0, -1)
    .map((json) => JSON.parse(json) as Line);
}
