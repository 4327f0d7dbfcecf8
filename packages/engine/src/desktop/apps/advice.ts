import type { WindowInfo } from '../ports/display.ts';
import { profileOf } from './profiles.ts';

const OTHERWISE = 'run `reprise setup`, then restart it without NO_AT_BRIDGE (Tk and plain X11 apps never have one)';

/** What to tell a person about a window that shows no accessibility tree. */
export function accessibilityAdvice(window: WindowInfo): string {
  const remedy = profileOf(window).treeRemedy ?? OTHERWISE;
  return `${window.class || window.title} shows no accessibility tree, so its controls will be found by their pixels, which is slower. To get a tree, ${remedy}.`;
}
