import type { WindowRef } from '@reprise/schema';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { isDialog, isManaged } from '../desktop/windows.ts';
import { mentions } from '../text/compare.ts';
import { sameDialog, sameDocument } from '../text/titles.ts';

const sameClass = (a = '', b = ''): boolean => a.toLowerCase() === b.toLowerCase();

/** Whether a window is the one that a step names. A recorded title must be the whole title; a written one may be a part. */
export function windowFits(ref: WindowRef, window: WindowInfo): boolean {
  if (
    !isManaged(window) ||
    (ref.class && !sameClass(ref.class, window.class) && !sameClass(ref.class, window.instance))
  )
    return false;
  if (ref.dialog !== undefined && ref.dialog !== isDialog(window)) return false;
  if (ref.title === undefined) return true;
  if (ref.key === undefined) return mentions(window.title, ref.title);
  return (ref.dialog ? sameDialog : sameDocument)(ref.title, window.title);
}
