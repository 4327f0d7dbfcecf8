// The part of a window that has to look as it did, for a spot that nothing else identifies.
import type { Box, Point } from '@reprise/schema';
import { area, contains, grow, intersect, union } from '../geometry.ts';
import { bottom, encloses, gapY, isWide, nearestInColumn } from './boxes.ts';
import { crop } from './images.ts';
import { isFlawless } from './match-quality.ts';
import type { ScreenText } from './screen-text.ts';
import type { Vision } from './vision.ts';

/** A lower outline is a cell or a field, whose row and column are named outside it. */
const MIN_PANE_HEIGHT = 72;
/** How many pixels under the spot belong to its surroundings. */
const REACH = 16;
const TWIN_SCORE = 0.9;

/** A pane from its top down to the spot, with the heading over it. Headings and the keys of rows lie in that part. */
function downTo({ layout, pixels }: ScreenText, pane: Box, point: Point): Box {
  const words = layout.lines.filter(({ box }) => isWide(box));
  const over = nearestInColumn(pane, 'over', words)?.box;
  const part = { ...pane, height: Math.min(bottom(pane), point.y + REACH) - pane.y };
  const headed = over && gapY(over, pane) <= 3 * over.height ? union(part, grow(over, 2)) : part;
  return intersect(headed, pixels.box) ?? part;
}

/** The smallest such part that has words in it and no twin, or else the whole picture. */
export async function surroundingsOf(screenText: ScreenText, vision: Vision, point: Point): Promise<Box> {
  const { layout, pixels } = screenText;
  const panes = layout.outlines
    .map(({ box }) => box)
    .filter((box) => contains(box, point) && box.height >= MIN_PANE_HEIGHT)
    .sort((a, b) => area(a) - area(b));
  for (const pane of [...panes, pixels.box]) {
    const part = downTo(screenText, pane, point);
    if (!layout.lines.some(({ box }) => isWide(box) && encloses(part, box))) continue;
    const matches = await vision.match(pixels, crop(pixels, part), 1, TWIN_SCORE);
    if (matches.filter((match) => isFlawless(match)).length === 1) return part;
  }
  return pixels.box;
}
