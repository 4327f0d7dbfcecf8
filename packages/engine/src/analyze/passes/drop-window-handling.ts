import { keysMean } from '@reprise/schema';
import { profileOf } from '../../desktop/apps/profiles.ts';
import { sameBox } from '../../geometry.ts';
import type { RecordedInput } from '../recorded-input.ts';
import { keysOf } from '../recorded-input.ts';

/** Replay goes to a window directly, so the ways in which the person got there are left out. */
export function dropWindowHandling(inputs: RecordedInput[]): RecordedInput[] {
  const inShell = (it: RecordedInput) => it.window?.kind === 'dock' || profileOf(it.window).kind === 'launcher';
  return inputs.flatMap((input, i): RecordedInput[] => {
    const { event, window, target, effect, drop } = input;
    const next = inputs.slice(i + 1).find((it) => !inShell(it));
    if (keysMean(keysOf(input), 'showsDesktop')) {
      const bare = next?.window === undefined || next.window.kind === 'desktop';
      return bare ? [{ ...input, event: { type: 'window' }, window: undefined }] : [];
    }
    if (event.type === 'window') {
      const before = inputs[i - 1];
      // A task may end by opening or going to an app.
      const meant =
        before &&
        (inShell(before) || keysMean(keysOf(before), 'switchesWindows')) &&
        !inputs.slice(i + 1).some((it) => it.event.type !== 'window');
      return meant && window?.kind === 'normal' && !next ? [input] : [];
    }
    if (keysMean(keysOf(input), 'switchesWindows') || !window) return [];
    if (inShell(input)) {
      // The change of windows may be written before the click that caused it.
      const left = inputs.slice(0, i).findLast((it) => !inShell(it) && it.event.type !== 'window');
      const switched = next?.window && next.window.id !== left?.window?.id && left !== undefined;
      return next?.event.type === 'window' || switched ? [] : [input];
    }
    if (!('point' in event)) return [input];
    if (!target) return effect?.closed ? [{ ...input, event: { type: 'key', keys: 'alt+F4' }, focus: undefined }] : [];
    const dragsWindow =
      event.type === 'drag' && drop?.window?.id === window.id && !sameBox(drop.window.box, window.box);
    return dragsWindow || (event.type === 'drag' && !drop) ? [] : [input];
  });
}
