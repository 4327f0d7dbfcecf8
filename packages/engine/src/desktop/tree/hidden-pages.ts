import { contains, pointIn } from '../../geometry.ts';
import type { Element } from '../ports/accessibility.ts';
import { SCROLLERS } from './roles.ts';

/** A page that was once on show may keep its boxes. Then only the window's hit test tells that it is hidden now. */
export async function isOnHiddenPage(element: Element): Promise<boolean> {
  const [box, ancestors] = await Promise.all([element.box(), element.ancestors()]);
  const frame = ancestors.at(-1);
  if (!element.quirks.hiddenPagesClaimVisible || !box || !frame) return false;
  const middle = pointIn(box);
  // What is merely scrolled out of sight fails a hit test too.
  for (const above of ancestors) {
    const pane = SCROLLERS.has(await above.role()) && (await above.box());
    if (pane && !contains(pane, middle)) return false;
  }
  const hit = await frame.childAt(middle);
  return !hit || ![hit, ...(await hit.ancestors())].includes(element);
}
