// A target's recorded picture, and the places that show it.

import type { Box, Point, Target } from '@reprise/schema';
import { grow, intersect, pointIn, sameBox, union } from '../../geometry.ts';
import type { Pixels } from '../../pixels.ts';
import type { Progress } from '../../progress.ts';
import { nearOf } from '../../target/target.ts';
import { boxAt } from '../../vision/boxes.ts';
import { countCorners } from '../../vision/corners.ts';
import type { Spot } from '../../vision/find.ts';
import { crop, decode } from '../../vision/images.ts';
import type { Match } from '../../vision/match.ts';
import { isFlawless, isPartOfIcon } from '../../vision/match-quality.ts';
import { inTime, ScreenText } from '../../vision/screen-text.ts';
import type { Vision } from '../../vision/vision.ts';
import type { Miss, Search } from '../locator.ts';
import { onlyOne } from '../pixel-locator.ts';

/** A crop up to this size may be as tight as its icon. A larger one has a frame, whose rounded corners do not count. */
const MAX_TIGHT_SIZE = 48;
const FRAME_WIDTH = 8;
/** Borders that cross, and a caret, have fewer corners than this. */
const MIN_CORNERS = 16;

export const BLANK_PICTURE: Miss = {
  kind: 'blind',
  note: 'only a blank patch was recorded, which could be anywhere',
  explains: true,
};

/** A recorded crop, and its core: what is drawn on the control, without the frame that hovering and themes change. */
export interface Pattern {
  whole: Pixels;
  core: Pixels;
  /** It has nothing but flat colours and borders. */
  blank: boolean;
}

export type PictureSpot = Spot & Match;

const isLong = (box: Box): boolean => box.width > 1.5 * box.height;

/** Whether a match of some words is only a part of a longer line, as "Save" is of "Save all". */
const isPartOfLine = ({ layout }: ScreenText, match: Box): boolean =>
  isLong(match) &&
  layout.lines.some(({ box }) => intersect(box, grow(match, -2)) && box.width > match.width + match.height / 3);

function hasDetail(picture: Pixels): boolean {
  const { box } = picture;
  if (Math.max(box.width, box.height) <= MAX_TIGHT_SIZE) return countCorners(picture) > 0;
  return countCorners(crop(picture, grow(box, -FRAME_WIDTH))) >= MIN_CORNERS;
}

export async function patternOf(progress: Progress, vision: Vision, png: Buffer, { area }: Target): Promise<Pattern> {
  const whole = await decode(png);
  const { lines, graphics } = await inTime(progress, vision.layout(whole));
  const inner = grow(whole.box, -1);
  const drawn = [...lines, ...graphics]
    .map(({ box }) => box)
    .filter((box) => isLong(box) || sameBox(intersect(box, inner) ?? inner, box));
  if (!drawn.length) return { whole, core: whole, blank: !hasDetail(whole) };
  // The blanks in a spot's surroundings count too: something new may lie there now.
  return { whole, core: area === 'spot' ? whole : crop(whole, grow(drawn.reduce(union), 1)), blank: false };
}

export function spotOfMatch({ whole, core }: Pattern, match: Match, scale: number, press?: Point): PictureSpot {
  const box: Box = {
    x: Math.round(match.box.x - core.box.x * scale),
    y: Math.round(match.box.y - core.box.y * scale),
    width: Math.round(whole.box.width * scale),
    height: Math.round(whole.box.height * scale),
  };
  return { ...match, box, point: pointIn(box, press) };
}

/** The box to report. A step's effect is looked for outside it, so it must not take in a spot's surroundings. */
export const ownBox = ({ area }: Target, { box, point }: Spot): Box => (area ? grow(boxAt(point), 8) : box);

/** The words that have to stand by a target that has none on it. */
export const neighboursOf = (target: Target): string[] => [
  ...nearOf(target),
  ...(target.label && !target.name ? [target.label] : []),
];

/** The one place that shows the pattern in every detail and has the target's words by it; `undefined` if none shows it. */
export async function onlyPlaceShowing(
  progress: Progress,
  vision: Vision,
  { target, confidence }: Search,
  {
    locator,
    pixels,
    pattern,
    scale,
  }: { locator: 'image' | 'coordinate'; pixels: Pixels; pattern: Pattern; scale: number },
): Promise<PictureSpot | Miss | undefined> {
  const matches = await inTime(progress, vision.match(pixels, pattern.core, scale, confidence));
  const flawless = matches.filter((match) => isFlawless(match, scale));
  if (!flawless.length) return undefined;
  const screenText = await ScreenText.of(progress, vision, pixels);
  const twins = flawless
    .filter((match) => !isPartOfLine(screenText, match.box) && !isPartOfIcon(screenText.layout, match))
    .map((match) => spotOfMatch(pattern, match, scale, target.point));
  if (!twins.length) return undefined;
  return onlyOne(locator, screenText, twins, { name: target.name, near: neighboursOf(target) });
}
