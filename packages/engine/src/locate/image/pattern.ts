// A target's recorded picture, and what counts as a match of it.

import type { Box, Target } from '@reprise/schema';
import { grow, intersect, sameBox, union } from '../../geometry.ts';
import type { Pixels } from '../../pixels.ts';
import type { Progress } from '../../progress.ts';
import { nearOf } from '../../target/target.ts';
import { crop, decode } from '../../vision/images.ts';
import type { Match } from '../../vision/match.ts';
import type { ScreenText } from '../../vision/screen-text.ts';
import { inTime } from '../../vision/screen-text.ts';
import type { Vision } from '../../vision/vision.ts';

/** Scaling blurs, so it leaves larger differences than drawing the same thing again does. */
const WORST_FLAW = { unscaled: 0.22, scaled: 0.33 };

/** A recorded crop, and its core: what is drawn on the control, without the frame that hovering and themes change. */
export interface Pattern {
  whole: Pixels;
  core: Pixels;
}

const isWide = (box: Box): boolean => box.width > 1.5 * box.height;

/** Whether a match of some words is only a part of a longer line, as "Save" is of "Save all". */
export const isPartOfLine = ({ layout }: ScreenText, match: Box): boolean =>
  isWide(match) &&
  layout.lines.some(({ box }) => intersect(box, grow(match, -2)) && box.width > match.width + match.height / 3);

export async function patternOf(progress: Progress, vision: Vision, png: Buffer): Promise<Pattern> {
  const whole = await decode(png);
  const { lines, graphics } = await inTime(progress, vision.layout(whole));
  const inner = grow(whole.box, -1);
  const drawn = [...lines, ...graphics]
    .map(({ box }) => box)
    .filter((box) => isWide(box) || sameBox(intersect(box, inner) ?? inner, box));
  return { whole, core: drawn.length ? crop(whole, grow(drawn.reduce(union), 1)) : whole };
}

export const isFlawless = ({ flaw }: Match, scale = 1): boolean =>
  flaw <= WORST_FLAW[scale === 1 ? 'unscaled' : 'scaled'];

/** The words that have to stand by a target that has none on it. */
export const neighboursOf = (target: Target): string[] => [
  ...nearOf(target),
  ...(target.label && !target.name ? [target.label] : []),
];
