// Icons with their name beneath them, as in a file manager or on the desktop.
import type { Box, Point } from '@reprise/schema';
import { contains, grow, pointIn, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { gapY, stacked } from './boxes.ts';
import type { Line } from './layout.ts';

/** Lit up under the pointer, a sheet of paper all but vanishes in the white behind it. */
const FAINTEST = 1;
const LEAST_LINE = 10;
/** In heights of a line. */
const LARGEST_ICON = 14;

/** The roughly square picture that stands centred over a line of text. */
function iconOver({ box: screen, data }: Pixels, text: Box): Box | undefined {
  const unit = Math.max(LEAST_LINE, text.height);
  const gap = Math.floor(unit / 2);
  const middle = pointIn(text).x;
  const green = (x: number, y: number) =>
    contains(screen, { x, y }) ? data[((y - screen.y) * screen.width + x - screen.x) * 4 + 1] : undefined;
  const paper = green(text.x - unit, text.y) ?? 0;
  const inked = (x: number, y: number) => Math.abs((green(x, y) ?? paper) - paper) > FAINTEST;
  const any = (from: number, count: number, test: (at: number) => boolean) =>
    Array.from({ length: count }, (_, i) => from + i).some(test);
  const reach = (from: number, step: number, goesOn: (at: number) => boolean) => {
    let at = from;
    while (Math.abs(at - from) < LARGEST_ICON * unit && goesOn(at)) at += step;
    return at;
  };

  const inRow = (y: number) => any(middle - 3 * unit, 6 * unit, (x) => inked(x, y));
  const foot = reach(text.y - 4, -1, (y) => !inRow(y));
  const height = foot - reach(foot, -1, (y) => any(y - gap, gap + 1, inRow));
  if (text.y - foot > 2.5 * unit || height < 2 * unit || height >= LARGEST_ICON * unit) return undefined;
  const inColumn = (x: number) => any(foot - height + 1, height, (y) => inked(x, y));
  const [left, right] = [reach(middle, -1, inColumn), reach(middle, 1, inColumn)];
  const width = right - left - 1;
  const fits = width > height / 2 && width < 2 * height && Math.abs((left + right) / 2 - middle) <= unit / 2;
  return fits ? { x: left + 1, y: foot - height + 1, width, height } : undefined;
}

export interface Captioned {
  /** The icon and all of its caption. */
  box: Box;
  /** The caption, unless it runs over several lines. */
  line?: Line;
}

/** The icon under a press, if it has a caption. */
export function captionedAt(pixels: Pixels, lines: Line[], point: Point): Captioned | undefined {
  for (const line of lines.filter(({ box }) => box.y > point.y)) {
    const icon = iconOver(pixels, line.box);
    if (!icon || !contains(grow(icon, line.box.height), point)) continue;
    const box = union(icon, line.box);
    const next = stacked(line.box, 'under', lines);
    return next && gapY(line.box, next.box) < line.box.height ? { box: union(box, next.box) } : { box, line };
  }
  return undefined;
}
