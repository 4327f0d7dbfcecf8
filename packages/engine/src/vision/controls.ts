// Which control a piece of text belongs to, judged by where things lie.
import type { Box } from '@reprise/schema';
import { area, union } from '../geometry.ts';
import { bottom, encloses, gapX, gapY, minBy, nearestInColumn, nearestInRow, right, sameRow } from './boxes.ts';
import type { ScreenText } from './screen-text.ts';

export const isOneRow = (outline: Box, text: Box): boolean => outline.height <= 4 * text.height;

/** The button that these words are on: an outline that has only them in it, centred. */
export function buttonOf(screenText: ScreenText, words: Box): Box | undefined {
  const outline = screenText.outlineOf(words)?.box;
  if (!outline || !isOneRow(outline, words)) return undefined;
  const parts = [...screenText.layout.graphics, ...screenText.layout.lines]
    .map(({ box }) => box)
    .filter((box) => encloses(outline, box));
  if (parts.filter((box) => box.width > 1.5 * box.height).length > 1) return undefined;
  const contents = parts.filter((box) => gapX(box, words) <= words.height).reduce(union, words);
  const offCentre = Math.abs(contents.x - outline.x - (right(outline) - right(contents)));
  return offCentre <= Math.max(6, 0.6 * words.height) ? outline : undefined;
}

/**
 * The check box, radio button or switch of a label; `undefined` if there is one about as near on each side. Icons also
 * follow labels, so a check box to the right of the label must be square.
 */
export function toggleFor(screenText: ScreenText, label: Box, role = 'check box'): Box | undefined {
  const { lines, graphics, outlines } = screenText.layout;
  const things = [...lines, ...graphics, ...outlines.filter(({ box }) => box.height <= 3 * label.height)];
  const [before, after] = (['left', 'right'] as const).map((side) => {
    const box = nearestInRow(label, side, things)?.box;
    if (!box || box.height < 0.5 * label.height || box.height > 3 * label.height) return undefined;
    const widest = role === 'check box' || role === 'radio button' ? 1.25 : 2.2;
    if (box.width < 0.8 * box.height || box.width > widest * box.height) return undefined;
    if (outlines.some((outline) => outline.box === box)) return screenText.linesIn(box).length ? undefined : box;
    const isSquare = graphics.some((mark) => mark.box === box && mark.square);
    return isSquare || side === 'left' || role !== 'check box' ? box : undefined;
  });
  if (!before || gapX(before, label) > 2 * label.height) return after;
  return !after || gapX(after, label) > 2 * gapX(before, label) ? before : undefined;
}

/** The text that a label stands for: the next on its row, or else the line beneath. */
export function valueFor(screenText: ScreenText, label: Box): Box | undefined {
  const { lines } = screenText.layout;
  const next = nearestInRow(label, 'right', lines)?.box;
  const under = nearestInColumn(label, 'under', lines)?.box;
  if (!under || gapY(label, under) > 1.5 * label.height || Math.abs(under.x - label.x) > label.height) return next;
  // In a list of labels, the line under a label with a blank value is the next label, and not its value.
  return (
    next ??
    (nearestInRow(under, 'right', lines) || nearestInColumn(label, 'over', lines)?.box.x === label.x
      ? undefined
      : under)
  );
}

/**
 * Which of several alike controls a text belongs to: the one in its row, the only one in its group, or the one under
 * it.
 */
export function candidateMarkedBy(screenText: ScreenText, text: Box, candidates: Box[]): Box | undefined {
  const placed = candidates.filter((box) => !encloses(box, text)).map((box) => ({ box }));
  const onRow = nearestInRow(text, 'right', placed) ?? nearestInRow(text, 'left', placed);
  if (onRow) return onRow.box;

  // A candidate whose row has other text in this text's column belongs to that other text.
  const column = screenText.layout.lines.map(({ box }) => box).filter((box) => box !== text && gapX(box, text) < 0);
  const rivals = (candidate: Box) => column.filter((box) => !encloses(candidate, box) && !candidates.includes(box));
  const isFree = (candidate: Box) => !rivals(candidate).some((box) => sameRow(box, candidate));
  const group = screenText.outlineOf(text)?.box;
  if (group && area(group) < area(screenText.pixels.box) / 2) {
    const inside = candidates.filter((candidate) => encloses(group, candidate));
    if (inside.length < 2) return inside.find(isFree);
  }
  const under = minBy(
    candidates.filter((candidate) => candidate.y >= bottom(text) && gapX(candidate, text) < 4 * text.height),
    (candidate) => candidate.y + Math.abs(candidate.x - text.x) / 1000,
  );
  const between = under && rivals(under).some((box) => box.y >= bottom(text) && box.y < bottom(under));
  return under && !between && gapY(text, under) <= 4 * text.height ? under : undefined;
}
