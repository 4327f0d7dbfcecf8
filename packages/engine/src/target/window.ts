import type { WindowRef } from '@reprise/schema';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { isDialog, isManaged } from '../desktop/windows.ts';
import { mentions } from '../text/compare.ts';
import { sameDialog, sameDocument } from '../text/titles.ts';

/** The classes that X11 may give an app with this Wayland id: `org.gnome.TextEditor` is `gnome-text-editor` there. */
function shortNamesOf(appId: string): string[] {
  const [, ...parts] = appId.split('.');
  return parts.length < 2 ? [] : [parts.join(''), parts.at(-1) ?? ''].map(withoutHyphens);
}

const withoutHyphens = (name: string): string => name.replace(/[-_]/g, '');

function sameClass(first = '', second = ''): boolean {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  return a === b || shortNamesOf(a).includes(withoutHyphens(b)) || shortNamesOf(b).includes(withoutHyphens(a));
}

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

/** The app as a person calls it. A class such as `org.gnome.Nautilus` ends in that name. */
export const appNameOf = ({ class: windowClass, app }: { class?: string; app?: string }): string | undefined =>
  windowClass?.replace(/^(org|com|net|io)([.-][^.-]+)+[.-]/i, '') ?? app;
