// Icons with their name beneath them, as in a file manager or on the desktop.
import type { Box, Point } from '@reprise/schema';
import { contains, grow, pointIn, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { encloses, gapY, nearestInColumn } from './boxes.ts';
import { greenAt } from './ink.ts';
import type { Line } from './layout.ts';

/** A white icon that is highlighted under the pointer differs very little from the background. */
const MIN_INK_CONTRAST = 1;
const MIN_LINE_HEIGHT = 10;
/** The largest size of an icon, as a multiple of the height of its caption. */
const MAX_ICON_LINES = 14;

const greenOnScreen = (pixels: Pixels, x: number, y: number): number | undefined =>
  contains(pixels.box, { x, y }) ? greenAt(pixels, x - pixels.box.x, y - pixels.box.y) : undefined;

/** The roughly square picture that stands centred over a line of text. */
function iconAbove(pixels: Pixels, text: Box): Box | undefined {
  const unit = Math.max(MIN_LINE_HEIGHT, text.height);
  const gap = Math.floor(unit / 2);
  const middle = pointIn(text).x;
  const paper = greenOnScreen(pixels, text.x - unit, text.y) ?? 0;
  const inked = (x: number, y: number) => Math.abs((greenOnScreen(pixels, x, y) ?? paper) - paper) > MIN_INK_CONTRAST;
  const any = (from: number, count: number, test: (at: number) => boolean) =>
    Array.from({ length: count }, (_, i) => from + i).some(test);
  const extendWhile = (from: number, step: number, goesOn: (at: number) => boolean) => {
    let at = from;
    while (Math.abs(at - from) < MAX_ICON_LINES * unit && goesOn(at)) at += step;
    return at;
  };

  const inRow = (y: number) => any(middle - 3 * unit, 6 * unit, (x) => inked(x, y));
  const iconBottom = extendWhile(text.y - 4, -1, (y) => !inRow(y));
  const height = iconBottom - extendWhile(iconBottom, -1, (y) => any(y - gap, gap + 1, inRow));
  if (text.y - iconBottom > 2.5 * unit || height < 2 * unit || height >= MAX_ICON_LINES * unit) return undefined;
  const inColumn = (x: number) => any(iconBottom - height + 1, height, (y) => inked(x, y));
  const [left, right] = [extendWhile(middle, -1, inColumn), extendWhile(middle, 1, inColumn)];
  const width = right - left - 1;
  const fits = width > height / 2 && width < 2 * height && Math.abs((left + right) / 2 - middle) <= unit / 2;
  return fits ? { x: left + 1, y: iconBottom - height + 1, width, height } : undefined;
}

/** A key of a keypad is a flat square when it is highlighted, and the words beneath it are those of the next key. */
function isHighlightedKey(pixels: Pixels, patch: Box, lines: Line[], below: Box): boolean {
  const own = lines.find(({ box }) => encloses(patch, box) && contains(grow(box, 2), pointIn(patch)))?.box;
  if (!own || Math.abs(own.height - below.height) > below.height / 3) return false;
  const fill = greenOnScreen(pixels, own.x - 2, own.y - 2);
  return [patch.x, patch.x + patch.width - 1].every((x) =>
    [patch.y, patch.y + patch.height - 1].every((y) => greenOnScreen(pixels, x, y) === fill),
  );
}

export interface CaptionedIcon {
  /** The icon and all of its caption. */
  box: Box;
  /** The caption, unless it runs over several lines. */
  line?: Line;
}

/** The icon under a press, if it has a caption. */
export function captionedIconAt(pixels: Pixels, lines: Line[], point: Point): CaptionedIcon | undefined {
  for (const line of lines.filter(({ box }) => box.y > point.y)) {
    const icon = iconAbove(pixels, line.box);
    if (!icon || !contains(grow(icon, line.box.height), point)) continue;
    if (isHighlightedKey(pixels, icon, lines, line.box)) return undefined;
    const box = union(icon, line.box);
    const next = nearestInColumn(line.box, 'under', lines);
    return next && gapY(line.box, next.box) < line.box.height ? { box: union(box, next.box) } : { box, line };
  }
  return undefined;
}
