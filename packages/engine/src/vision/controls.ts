// Which control a piece of text belongs to, judged by where things lie.
import type { Box } from '@reprise/schema';
import { area, union } from '../geometry.ts';
import { beside, bottom, encloses, gapX, gapY, least, type Placed, right, sameRow, stacked } from './boxes.ts';
import type { ScreenText } from './screen-text.ts';
import type { Outline } from './surfaces.ts';

const isOneRow = (outline: Box, text: Box): boolean => outline.height <= 4 * text.height;

/** The frame that holds just these words, in its middle. */
export function buttonOf(screenText: ScreenText, words: Box): Box | undefined {
  const outline = screenText.outlineOf(words)?.box;
  if (!outline || !isOneRow(outline, words)) return undefined;
  const parts = [...screenText.layout.marks, ...screenText.layout.lines]
    .map(({ box }) => box)
    .filter((box) => encloses(outline, box));
  if (parts.filter((box) => box.width > 1.5 * box.height).length > 1) return undefined;
  const face = parts.filter((box) => gapX(box, words) <= words.height).reduce(union, words);
  const offCentre = Math.abs(face.x - outline.x - (right(outline) - right(face)));
  return offCentre <= Math.max(6, 0.6 * words.height) ? outline : undefined;
}

/** The field that these words are written in: its value, or its placeholder. */
export function fieldRound(screenText: ScreenText, words: Box): Box | undefined {
  const outline = screenText.outlineOf(words);
  return outline?.bordered && isOneRow(outline.box, words) && !buttonOf(screenText, words) ? outline.box : undefined;
}

/** The field that a label stands for: beside it, or else under it, with no other text between them. */
export function fieldFor(screenText: ScreenText, label: Box, { buttons = false } = {}): Box | undefined {
  const { outlines, lines } = screenText.layout;
  const isField = ({ box }: Outline) => {
    if (encloses(box, label) || box.height < label.height || box.width < 1.2 * label.height) return false;
    if (outlines.some((inner) => inner.bordered && encloses(box, inner.box) && area(inner.box) > area(box) / 8))
      return false;
    const [first] = screenText.linesIn(box);
    return buttons || !first || !buttonOf(screenText, first.box);
  };
  const fields = outlines.filter(isField);
  const others = lines.filter(({ box }) => box.width > box.height && !fields.some((field) => encloses(field.box, box)));
  const things: Placed[] = [...fields, ...others];
  const asField = (thing?: Placed) => fields.find((field) => field === thing)?.box;

  const next = asField(beside(label, 'right', things));
  if (next && isOneRow(next, label)) return next;
  const under = asField(stacked(label, 'under', things));
  const aligned = under && gapY(label, under) <= 2 * label.height && Math.abs(under.x - label.x) <= 2 * label.height;
  return aligned ? under : next;
}

/**
 * The check box, radio button or switch of a label. With one as near on either side, there is no telling.
 * Icons follow labels too, so a check box there has to be square.
 */
export function toggleFor(screenText: ScreenText, label: Box, role = 'check box'): Box | undefined {
  const { lines, marks, outlines } = screenText.layout;
  const things = [...lines, ...marks, ...outlines.filter(({ box }) => box.height <= 3 * label.height)];
  const [before, after] = (['left', 'right'] as const).map((side) => {
    const box = beside(label, side, things)?.box;
    if (!box || box.height < 0.5 * label.height || box.height > 3 * label.height) return undefined;
    const widest = role === 'check box' || role === 'radio button' ? 1.25 : 2.2;
    if (box.width < 0.8 * box.height || box.width > widest * box.height) return undefined;
    if (outlines.some((outline) => outline.box === box)) return screenText.linesIn(box).length ? undefined : box;
    const isSquare = marks.some((mark) => mark.box === box && mark.square);
    return isSquare || side === 'left' || role !== 'check box' ? box : undefined;
  });
  if (!before || gapX(before, label) > 2 * label.height) return after;
  return !after || gapX(after, label) > 2 * gapX(before, label) ? before : undefined;
}

/** The text that a label stands for: the next on its row, or else the line beneath. */
export function valueFor(screenText: ScreenText, label: Box): Box | undefined {
  const { lines } = screenText.layout;
  const next = beside(label, 'right', lines)?.box;
  const under = stacked(label, 'under', lines)?.box;
  if (!under || gapY(label, under) > 1.5 * label.height || Math.abs(under.x - label.x) > label.height) return next;
  // In a list of labels, the line beneath one whose value is blank is the next label.
  return (
    next ?? (beside(under, 'right', lines) || stacked(label, 'over', lines)?.box.x === label.x ? undefined : under)
  );
}

/** The twin that a piece of text sets apart: the one on its row, or the only one in its box or under it. */
export function twinOf(screenText: ScreenText, text: Box, twins: Box[]): Box | undefined {
  const placed = twins.filter((box) => !encloses(box, text)).map((box) => ({ box }));
  const onRow = beside(text, 'right', placed) ?? beside(text, 'left', placed);
  if (onRow) return onRow.box;

  // A twin with other text in this text's column belongs to that row.
  const column = screenText.layout.lines.map(({ box }) => box).filter((box) => box !== text && gapX(box, text) < 0);
  const rivals = (twin: Box) => column.filter((box) => !encloses(twin, box) && !twins.includes(box));
  const isFree = (twin: Box) => !rivals(twin).some((box) => sameRow(box, twin));
  const group = screenText.outlineOf(text)?.box;
  if (group && area(group) < area(screenText.pixels.box) / 2) {
    const inside = twins.filter((twin) => encloses(group, twin));
    if (inside.length < 2) return inside.find(isFree);
  }
  const under = least(
    twins.filter((twin) => twin.y >= bottom(text) && gapX(twin, text) < 4 * text.height),
    (twin) => twin.y + Math.abs(twin.x - text.x) / 1000,
  );
  const between = under && rivals(under).some((box) => box.y >= bottom(text) && box.y < bottom(under));
  return under && !between && gapY(text, under) <= 4 * text.height ? under : undefined;
}
