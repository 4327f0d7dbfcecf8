// Which field a label stands for, judged by where things lie.
import type { Box, Target } from '@reprise/schema';
import { area } from '../geometry.ts';
import { encloses, gapY, type HasBox, isWide, nearestInColumn, nearestInRow } from './boxes.ts';
import { buttonOf, isOneRow } from './controls.ts';
import type { ScreenText } from './screen-text.ts';
import type { Outline } from './surfaces.ts';

export type LabelSide = NonNullable<Target['labelAt']>;

/** No one-line field is higher than this many pixels at the usual scale. */
const MAX_ONE_LINE_HEIGHT = 48;
/** A change of the display's scale makes a field at most about twice, or half, as high. */
const MAX_RESCALING = 2.3;

/** The field that these words are written in: its value, or its placeholder. */
export function fieldAround(screenText: ScreenText, words: Box): Box | undefined {
  const outline = screenText.outlineOf(words);
  return outline?.bordered && isOneRow(outline.box, words) && !buttonOf(screenText, words) ? outline.box : undefined;
}

/** The field that has this label on the given side, with no other text between them. */
export function fieldFor(
  screenText: ScreenText,
  label: Box,
  side: LabelSide,
  { buttons = false } = {},
): Box | undefined {
  const { outlines, lines } = screenText.layout;
  const isField = ({ box, bordered }: Outline) => {
    if (encloses(box, label) || box.height < label.height || box.width < 1.2 * label.height) return false;
    if (outlines.some((inner) => inner.bordered && encloses(box, inner.box) && area(inner.box) > area(box) / 8))
      return false;
    const [first] = screenText.linesIn(box);
    if (buttons || !first || !buttonOf(screenText, first.box)) return true;
    // Selected text is centred on its highlight, as a caption is on its button.
    const around = screenText.outlineOf(first.box);
    return bordered && around?.bordered === false && isOneRow(box, first.box) && around.box.x - box.x < box.height / 2;
  };
  const fields = outlines.filter(isField);
  const others = lines.filter(({ box }) => box.width > box.height && !fields.some((field) => encloses(field.box, box)));
  const things: HasBox[] = [...fields, ...others];
  const asField = (thing?: HasBox) => fields.find((field) => field === thing)?.box;

  if (side === 'left') return asField(nearestInRow(label, 'right', things));
  const under = asField(nearestInColumn(label, 'under', things));
  const aligned = under && gapY(label, under) <= 2 * label.height && Math.abs(under.x - label.x) <= 2 * label.height;
  return aligned ? under : undefined;
}

const isAbout = (a: number, b: number): boolean => a >= 0.8 * b && a <= 1.25 * b;

/** A text area is never taken for a one-line field, nor the reverse. */
function hasRecordedShape(field: Box, label: Box, { oneLine, box }: Target): boolean {
  if (box && isAbout(field.height, box.height)) return true;
  const growth = box ? field.height / box.height : 1;
  const rows = field.height / label.height;
  if (oneLine === false || growth < 1 / MAX_RESCALING) return rows > 3.5;
  const wasOneLine = oneLine || (box && box.height <= MAX_ONE_LINE_HEIGHT && growth > MAX_RESCALING);
  return !wasOneLine || rows <= 5;
}

/** Whether other words stand for this field from the given side. */
function hasLabel(screenText: ScreenText, field: Box, side: LabelSide): boolean {
  const words = screenText.layout.lines.filter(({ box }) => isWide(box) && !screenText.outlineOf(box)?.bordered);
  const line = side === 'left' ? nearestInRow(field, 'left', words) : nearestInColumn(field, 'over', words);
  return line !== undefined && fieldFor(screenText, line.box, side) === field;
}

/**
 * The fields that a target's label may stand for. Where its side was not recorded, there may be one beside it and one
 * under it. Both are returned, unless one has a label of its own or only one has the recorded size.
 */
export function fieldsFor(screenText: ScreenText, label: Box, target: Target): Box[] {
  const { labelAt, role, box } = target;
  const found = (labelAt ? [labelAt] : (['left', 'above'] as const)).flatMap((side) => {
    const field = fieldFor(screenText, label, side, { buttons: role === 'combo box' });
    return field && hasRecordedShape(field, label, target) ? [{ field, side }] : [];
  });
  const free = found.filter(({ field, side }) => !hasLabel(screenText, field, side === 'left' ? 'above' : 'left'));
  const alike = found.filter(
    ({ field }) => box && isAbout(field.width, box.width) && isAbout(field.height, box.height),
  );
  return ([alike, free].find((some) => some.length === 1) ?? found).map(({ field }) => field);
}
