// The hovers that a press depends on: those that opened the submenu in which it fell.
import type { Point } from '@reprise/schema';
import { MENU_ITEMS, SCROLLERS } from '../desktop/tree/roles.ts';
import { contains, distance, pointIn } from '../geometry.ts';
import { type DesktopState, type WindowAtPoint, windowAt } from './desktop-history.ts';
import type { ElementSnapshot } from './element-snapshot.ts';
import type { PointerTracker } from './pointer-tracker.ts';

export interface Hover {
  before: DesktopState;
  place: WindowAtPoint;
  point: Point;
  snapshot: Promise<ElementSnapshot | undefined>;
  /** The popup that it opened. A page's own menus are none. */
  opened?: number;
}

export class Hovers {
  #pointer?: Point;
  #inputPoint?: Point;
  #openers: Hover[] = [];
  /** A popup has opened since the last input. */
  #sawPopup = false;

  constructor(private readonly pointerTracker: PointerTracker) {}

  moved(point: Point): void {
    this.#pointer = point;
  }

  /** To be called when a popup has appeared, with the moment before it. */
  popupOpened(id: number, before: DesktopState): void {
    const point = this.#pointer;
    // Along a menu bar, one menu has closed by the time that the next opens.
    const inMenu = this.#sawPopup || before.windows.some((it) => it.kind === 'popup' && it.visible);
    this.#sawPopup = true;
    if (!point || !inMenu || (this.#inputPoint && distance(point, this.#inputPoint) <= 8)) return;
    const place = windowAt(before, point);
    this.#openers = [
      ...this.#openers.filter((it) => it.opened !== id),
      { before, place, point, snapshot: this.pointerTracker.snapshotAt(before.time, point, place), opened: id },
    ].slice(-6);
  }

  /** The hovers since the last input whose popups are still open. */
  claim(now: DesktopState, point: Point): Hover[] {
    const open = this.#openers.filter(({ opened }) => now.windows.some((it) => it.id === opened && it.visible));
    this.#openers = [];
    this.#sawPopup = false;
    this.#inputPoint = point;
    return open;
  }
}

export const opensSubmenu = (snapshot: ElementSnapshot | undefined, place: WindowAtPoint): boolean =>
  snapshot ? MENU_ITEMS.has(snapshot.target.role ?? '') : place.popup !== undefined;

/** A page's drop-down menu hangs outside the element that owns it, over which the pointer came. */
export async function pageMenuOpener<T extends ElementSnapshot>(
  pressed: ElementSnapshot,
  visited: T[],
): Promise<T | undefined> {
  if (!pressed.box || !pressed.target.dom) return undefined;
  for (const owner of (await pressed.element.ancestors()).slice(0, 6)) {
    const [role, box] = await Promise.all([owner.role(), owner.box()]);
    if (SCROLLERS.has(role)) break;
    if (!box || contains(box, pointIn(pressed.box))) continue;
    return visited.findLast((it) => it.box && contains(box, pointIn(it.box)));
  }
  return undefined;
}
