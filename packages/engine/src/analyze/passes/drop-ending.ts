import { keysMean } from '@reprise/schema';
import type { RecordedInput } from '../recorded-input.ts';
import { keysOf, usesKeyboard } from '../recorded-input.ts';

/** Drops the Ctrl+C that ended the recording, and the way back to the terminal in which `reprise record` runs. */
export function dropEnding(inputs: RecordedInput[]): RecordedInput[] {
  const last = inputs.findLastIndex(
    (it) =>
      it.window?.controller &&
      usesKeyboard(it) &&
      !keysMean(keysOf(it), 'interrupt') &&
      !keysMean(keysOf(it), 'switchesWindows'),
  );
  return inputs.filter((it, i) => !it.window?.controller || i <= last || keysMean(keysOf(it), 'showsDesktop'));
}
