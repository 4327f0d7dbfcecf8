// Chromium leaves the label of a tick box out of its tree, so a press on the label's words meets a bare container.
// Replayed as a press on words, it could untick a box that is ticked already.

import type { Box, Point } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { TOGGLES } from '../desktop/tree/roles.ts';
import { sameBox } from '../geometry.ts';
import { observe, valueIfPresent } from '../observation.ts';
import type { ElementSnapshot } from './element-snapshot.ts';

/** A box that is smaller has been hidden, and only its label can be pressed. */
const SMALLEST = 8;
/** A long label goes on under the line of its box, for up to this many heights of the box. */
const DEEPEST = 5;
const LONGEST_LABEL = 2000;

async function holdsToggle({ element }: ElementSnapshot): Promise<boolean> {
  if (!element.quirks.leavesOutLabels || TOGGLES.has(await element.role())) return false;
  return Boolean((await element.search(TOGGLES, 'showing', 1))?.length);
}

/** Radio buttons whose labels look like buttons may all lie in one place. Their words do as well: no press unticks one. */
async function isStackedRadio(element: Element, box: Box): Promise<boolean> {
  if ((await element.role()) !== 'radio button') return false;
  const others = ((await (await element.parent())?.children()) ?? []).filter(({ id }) => id !== element.id);
  return (await Promise.all(others.map((it) => it.box()))).some((it) => it && sameBox(it, box));
}

async function hasUnseenLabelAt(focus: ElementSnapshot, { x, y }: Point, under?: ElementSnapshot): Promise<boolean> {
  const { element, target, box } = focus;
  if (!element.quirks.leavesOutLabels || !TOGGLES.has(target.role ?? '') || !box) return false;
  if (Math.min(box.width, box.height) < SMALLEST || y < box.y - box.height || y > box.y + DEEPEST * box.height)
    return false;
  if (Math.abs(x - box.x) > LONGEST_LABEL || (await isStackedRadio(element, box))) return false;
  if (under && !(await element.ancestors()).some(({ id }) => id === under.element.id)) return false;
  const [attributes, labels] = await Promise.all([element.attributes(), element.labelledBy()]);
  return attributes['name-from'] === 'related-element' && !labels.length;
}

/**
 * What a press was aimed at: the tick box if it was on such a label, and otherwise what was seen `under` it. A press on
 * a label gives its box the focus anew, and one on the blank beside it does not.
 */
export async function withUnseenLabel(
  under: ElementSnapshot | undefined,
  point: Point,
  focusAfter: Promise<ElementSnapshot | undefined>,
): Promise<ElementSnapshot | undefined> {
  if (under && !valueIfPresent(await observe(holdsToggle(under)))) return under;
  const focus = await focusAfter;
  return focus && valueIfPresent(await observe(hasUnseenLabelAt(focus, point, under))) ? focus : under;
}
