// What follows from a list of windows.

import type { Point } from '@reprise/schema';
import { contains } from '../geometry.ts';
import type { WindowInfo } from './ports/display.ts';

export const isManaged = ({ kind }: WindowInfo): boolean => kind !== 'popup' && kind !== 'tooltip';

export const isDialog = (window: WindowInfo): boolean =>
  window.kind === 'dialog' || (isManaged(window) && window.transientFor !== undefined);

/** A Qt dialog that is a whole app names a parent that is never shown. */
export const hasParent = (all: WindowInfo[], { transientFor }: WindowInfo): boolean =>
  all.some(({ id }) => id === transientFor);

export const windowName = (window: WindowInfo): string => `"${window.title || window.class}"`;

export const popupsOf = (all: WindowInfo[], window: WindowInfo): WindowInfo[] =>
  all.filter((it) => it.kind === 'popup' && it.visible && (it.pid === window.pid || it.transientFor === window.id));

/** The dialogs over a window, and over those, the topmost first. */
export function dialogsOver(all: WindowInfo[], window: WindowInfo): WindowInfo[] {
  const owned = (it: WindowInfo | undefined, depth = 0): boolean =>
    it !== undefined &&
    depth < 8 &&
    (it.transientFor === window.id ||
      owned(
        all.find(({ id }) => id === it.transientFor),
        depth + 1,
      ));
  const above = all.slice(
    0,
    Math.max(
      0,
      all.findIndex(({ id }) => id === window.id),
    ),
  );
  const ownerless = (it: WindowInfo) =>
    it.kind === 'dialog' && it.pid === window.pid && !hasParent(all, it) && above.includes(it);
  return all.filter((it) => it.visible && isManaged(it) && it.id !== window.id && (owned(it) || ownerless(it)));
}

/** Another app's notification takes a click, though it is no window to act in. A tooltip goes when the pointer moves. */
export const notificationAt = (all: WindowInfo[], window: WindowInfo, point: Point): WindowInfo | undefined =>
  all
    .slice(
      0,
      all.findIndex(({ id }) => id === window.id),
    )
    .find((it) => it.kind === 'tooltip' && it.visible && it.pid !== window.pid && contains(it.frame, point));
