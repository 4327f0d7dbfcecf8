// Several one-line fields that share a label, as the lines of an address do. Only the first has the label beside it.
import type { Box, Target } from '@reprise/schema';
import { encloses, gapY, nearestInColumn, sameRow } from './boxes.ts';
import { fieldFor } from './fields.ts';
import type { ScreenText } from './screen-text.ts';

/** A focused field has a ring around it, which makes it larger by up to this many pixels. */
const RING = 6;

const isAlike = (a: Box, b: Box): boolean =>
  (['x', 'width', 'height'] as const).every((it) => Math.abs(a[it] - b[it]) <= RING);

/** The label's own field, and the like ones right under it that have nothing else in their rows. */
export function linesOfField(screenText: ScreenText, label: Box): Box[] {
  const { lines, graphics, outlines } = screenText.layout;
  const first = fieldFor(screenText, label, 'left');
  const fields = first ? [first] : [];
  const things = [...lines, ...graphics, ...outlines];
  const isAlone = (field: Box) =>
    things.every(({ box }) => box === field || !sameRow(box, field) || encloses(box, field) || encloses(field, box));
  for (let last = first; last; ) {
    const next = nearestInColumn(last, 'under', things)?.box;
    if (!next || !isAlike(last, next) || gapY(last, next) > next.height || !isAlone(next)) break;
    fields.push(next);
    last = next;
  }
  return fields;
}

/**
 * The recorded line, if the label has as many as it had. That line and those under it must be empty: fields that hold
 * text may be a list, whose entries come in another order next time.
 */
export function lineOfField(
  screenText: ScreenText,
  label: Box,
  { number, count }: NonNullable<Target['fieldLine']>,
): Box | undefined {
  const fields = linesOfField(screenText, label);
  const rest = fields.slice(number - 1);
  return fields.length === count && rest.every((it) => !screenText.linesIn(it).length) ? rest[0] : undefined;
}
