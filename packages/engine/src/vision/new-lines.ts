// The lines of text that one picture of a window has and an earlier one lacks.
import { area } from '../geometry.ts';
import { isWide } from './boxes.ts';
import type { Layout, Line } from './layout.ts';
import type { ScreenText } from './screen-text.ts';

/** A line that only moved is not new. One that was drawn once more than before is. */
export function linesNotIn(earlier: Layout | undefined, { lines }: Layout): Line[] {
  const left = (earlier?.lines ?? []).map(({ hash }) => hash);
  return lines.filter(({ box, hash }) => {
    const at = left.indexOf(hash);
    if (at >= 0) left.splice(at, 1);
    return at < 0 && isWide(box);
  });
}

/** Whether a line lies in a field, a list, a button or a document, and is not a message on the window itself. */
export function isInControl(screenText: ScreenText, { box }: Line): boolean {
  const outline = screenText.outlineOf(box);
  if (!outline) return false;
  const share = area(outline.box) / area(screenText.pixels.box);
  return share < 0.95 && (outline.bordered || share >= 0.25);
}
