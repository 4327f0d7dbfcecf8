import { readFileSync } from 'node:fs';

/** The toolkits that need help with a second keyboard, told by the files that a process has mapped. */
export function loadedToolkitOf(pid: number | undefined): 'qt' | 'chromium' | undefined {
  try {
    const files = pid === undefined ? '' : readFileSync(`/proc/${pid}/maps`, 'latin1');
    if (/libQt\dXcbQpa/.test(files)) return 'qt';
    return /\.pak( \(deleted\))?$/m.test(files) ? 'chromium' : undefined;
  } catch {
    return undefined;
  }
}
