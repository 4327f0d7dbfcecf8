import type { Box, Point, Target } from '@reprise/schema';
import { contains, grow, intersect, pointIn, sameBox, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import { nearOf, type Place } from '../vision/find.ts';
import { crop, decode } from '../vision/images.ts';
import type { Match } from '../vision/match.ts';
import { inTime, Scene } from '../vision/scene.ts';
import type { Vision } from '../vision/vision.ts';
import type { Locator, Search, Sighting } from './locator.ts';
import { areasOf, onlyOne, pixelLocator, sightByWords } from './ocr.ts';

/** Display scales and browser zooms, the commonest first. */
const SCALES = [1, 2, 0.5, 1.25, 1.5, 0.8, 1.1, 1.75, 2 / 3];
/** Scaling blurs, so it leaves larger differences than drawing the same thing again does. */
const WORST_FLAW = { unscaled: 0.22, scaled: 0.33 };

/** A recorded crop, and its core: what is drawn on the control, without the frame that hovering and themes change. */
export interface Pattern {
  whole: Pixels;
  core: Pixels;
}

const isWide = (box: Box): boolean => box.width > 1.5 * box.height;

/** Whether a match of some words is only a part of a longer line, as "Save" is of "Save all". */
export const isPartOfLine = ({ layout }: Scene, match: Box): boolean =>
  isWide(match) &&
  layout.lines.some(({ box }) => intersect(box, grow(match, -2)) && box.width > match.width + match.height / 3);

export async function patternOf(progress: Progress, vision: Vision, png: Buffer): Promise<Pattern> {
  const whole = await decode(png);
  const { lines, marks } = await inTime(progress, vision.layout(whole));
  const inner = grow(whole.box, -1);
  const drawn = [...lines, ...marks]
    .map(({ box }) => box)
    .filter((box) => isWide(box) || sameBox(intersect(box, inner) ?? inner, box));
  return { whole, core: drawn.length ? crop(whole, grow(drawn.reduce(union), 1)) : whole };
}

export const isFlawless = ({ flaw }: Match, scale = 1): boolean =>
  flaw <= WORST_FLAW[scale === 1 ? 'unscaled' : 'scaled'];

/** The words that have to stand by a target that has none on it. */
export const contextOf = (target: Target): string[] => [
  ...nearOf(target),
  ...(target.label && !target.name ? [target.label] : []),
];

function placeOf({ whole, core }: Pattern, match: Match, scale: number, press?: Point): Place & Match {
  const box: Box = {
    x: Math.round(match.box.x - core.box.x * scale),
    y: Math.round(match.box.y - core.box.y * scale),
    width: Math.round(whole.box.width * scale),
    height: Math.round(whole.box.height * scale),
  };
  return { ...match, box, point: pointIn(box, press) };
}

async function locate(progress: Progress, vision: Vision, search: Search): Promise<Sighting> {
  const { target, image, desktop, confidence } = search;
  if (!image) return { kind: 'blind', note: 'the target has no image' };
  if (search.retargeted) return { kind: 'blind', note: 'a parameter changed the target, so its image shows another' };
  const words = await sightByWords(progress, vision, search);
  if (words.kind !== 'found' && words.kind !== 'blind') return words;
  const pattern = await patternOf(progress, vision, image);
  const reach = Math.max(pattern.whole.box.width, pattern.whole.box.height);

  for (const area of words.kind === 'found' ? [grow(words.box, reach)] : areasOf(search)) {
    const pixels = await desktop.display.screen.capture(area);
    for (const scale of SCALES) {
      const matches = await inTime(progress, vision.match(pixels, pattern.core, scale, confidence));
      const scene = matches.length && words.kind === 'blind' ? await Scene.of(progress, vision, pixels) : undefined;
      const places = matches
        .filter(({ box }) => !(scene && isPartOfLine(scene, box)))
        .map((match) => placeOf(pattern, match, scale, target.point));
      const found = ({ box, point, score }: Place & Match): Sighting => {
        const note = `its image scores ${score.toFixed(2)}${scale === 1 ? '' : ` at ${Math.round(scale * 100)} %`}`;
        return { kind: 'found', box, point, confidence: 'low', note };
      };
      if (words.kind === 'found') {
        const same = places.find(({ box }) => contains(box, words.point));
        if (same) return found({ ...same, box: words.box, point: words.point });
        continue;
      }
      const twins = places.filter((place) => isFlawless(place, scale));
      if (!scene || !twins.length) continue;
      const near = contextOf(target);
      const place = await onlyOne('image', scene, twins, { name: target.name ?? 'its image', near });
      return 'kind' in place ? place : found(place);
    }
  }
  return { kind: 'blind', note: `nothing matches its image in every detail with a score of ${confidence}` };
}

/** Finds a target by its recorded pixels, in any theme and at the usual scales. */
export const imageLocator = (vision: Vision): Locator =>
  pixelLocator('image', (progress, search) => locate(progress, vision, search));
