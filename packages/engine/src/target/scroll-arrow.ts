// The arrows of a scroll bar have no names in Swing, and are known by the end at which they lie.

import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { pointIn } from '../geometry.ts';

/** The way that the element scrolls, if it is such an arrow. A bar with both arrows at one end does not tell. */
export async function arrowOf(element: Element): Promise<Target['arrow']> {
  const bar = await element.parent();
  if ((await bar?.role()) !== 'scroll bar' || (await element.role()) !== 'push button') return undefined;
  const [whole, own, parts = []] = await Promise.all([bar?.box(), element.box(), bar?.children()]);
  if (!whole || !own) return undefined;
  const axis = whole.height > whole.width ? 'y' : 'x';
  const isAtStart = (box: typeof own) => pointIn(box)[axis] < pointIn(whole)[axis];
  const others = await Promise.all(
    parts.map(async (it) => it !== element && (await it.role()) === 'push button' && it.box()),
  );
  if (others.some((box) => box && isAtStart(box) === isAtStart(own))) return undefined;
  if (axis === 'y') return isAtStart(own) ? 'up' : 'down';
  return isAtStart(own) ? 'left' : 'right';
}
