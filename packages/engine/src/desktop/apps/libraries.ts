import { readFileSync } from 'node:fs';

/**
 * How an app misbehaves with a second keyboard, told by the files that its process has mapped. Qt's popups grab the
 * default keyboard, and Chromium hears only the newest one.
 */
export function keyboardQuirkOf(pid: number | undefined): 'grabsDefault' | 'hearsNewest' | undefined {
  try {
    const files = pid === undefined ? '' : readFileSync(`/proc/${pid}/maps`, 'latin1');
    if (/libQt\dXcbQpa/.test(files)) return 'grabsDefault';
    return /\.pak( \(deleted\))?$/m.test(files) ? 'hearsNewest' : undefined;
  } catch {
    return undefined;
  }
}
