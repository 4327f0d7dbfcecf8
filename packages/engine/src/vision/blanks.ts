// Presses on nothing. A blank has no identity, so it is known by its row or by the pane that it lies in.
import type { Box, Point } from '@reprise/schema';
import { area, contains, grow, intersect, pointIn } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { bottom, boxAt, encloses, isWide, minBy, right } from './boxes.ts';
import { crop } from './images.ts';
import type { Line } from './layout.ts';
import type { ScreenText } from './screen-text.ts';

/** Shading, and the noise of a lossy screenshot, stay within this much brightness. */
const FLAT_RANGE = 16;

export function isFlat(pixels: Pixels, box: Box): boolean {
  const { data } = crop(pixels, box);
  let [low, high] = [255, 0];
  for (let at = 1; at < data.length; at += 4) {
    low = Math.min(low, data[at] as number);
    high = Math.max(high, data[at] as number);
  }
  return high - low <= FLAT_RANGE;
}

/**
 * Whether a point lies in the window's one large text area or list, under all that is written there. With `anywhere`,
 * it may lie among the text. A pane that holds fields, buttons or cards is a form or a board, and does not count.
 */
export function isInMainPane({ layout, pixels }: ScreenText, point: Point, { anywhere = false } = {}): boolean {
  const large = layout.outlines.filter(({ box }) => contains(box, point) && area(box) >= area(pixels.box) / 4);
  const pane = minBy(large, ({ box }) => area(box))?.box;
  if (!pane) return false;
  const isRival = (box: Box) => !intersect(grow(box, -8), pane) && area(box) > area(pane) / 2;
  if (layout.outlines.some(({ box }) => isRival(box))) return false;
  if (anywhere) return true;
  // The highlight of the current line or row spans the pane and has no border.
  const holdsControls = layout.outlines.some(
    ({ box, bordered }) => encloses(pane, box) && (bordered || box.width < 0.9 * pane.width),
  );
  return !holdsControls && !layout.lines.some(({ box }) => encloses(grow(pane, -4), box) && bottom(box) > point.y);
}

/** Whether only one flat colour lies between some words and `x`, and no other column begins there. */
export function isBlankAfter(screenText: ScreenText, words: Box, x: number): boolean {
  // A caret may stand just after the last letter.
  const from = right(words) + 4;
  const point = { x, y: pointIn(words).y };
  const pane = screenText.outlineOf(boxAt(point));
  const beginsColumn = ({ box }: Line) =>
    isWide(box) && box.x > from && box.x <= x + box.height && screenText.outlineOf(box) === pane;
  return (
    x >= from &&
    contains(screenText.pixels.box, point) &&
    isFlat(screenText.pixels, { ...words, x: from, width: x + 4 - from }) &&
    !screenText.layout.lines.some(beginsColumn)
  );
}

/** The words that begin a row, if the point lies in the blank after them. */
export function wordsBefore(screenText: ScreenText, row: Line[], point: Point): Line | undefined {
  const pane = screenText.outlineOf(boxAt(point));
  const own = row.filter(({ box }) => isWide(box) && screenText.outlineOf(box) === pane);
  const first = minBy(own, ({ box }) => box.x);
  return first && isBlankAfter(screenText, first.box, point.x) ? first : undefined;
}
