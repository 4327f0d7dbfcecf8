import type { Box } from '@reprise/schema';
import { contains, grow, pointIn } from '../../geometry.ts';
import type { Pixels } from '../../pixels.ts';
import type { Progress } from '../../progress.ts';
import { showsIconShape } from '../../vision/icon-shape.ts';
import { isFlawless } from '../../vision/match-quality.ts';
import { patchColourOf } from '../../vision/patch-colour.ts';
import { inTime } from '../../vision/screen-text.ts';
import type { Vision } from '../../vision/vision.ts';
import type { Found, LocateResult, Locator, Search } from '../locator.ts';
import { findByWords } from '../ocr/locator.ts';
import { areasOf, pixelLocator } from '../pixel-locator.ts';
import type { Pattern } from './pattern.ts';
import { BLANK_PICTURE, neighboursOf, onlyPlaceShowing, ownBox, patternOf, spotOfMatch } from './pattern.ts';

/** Display scales and browser zooms, the commonest first. */
const SCALES = [1, 2, 0.5, 1.25, 1.5, 0.8, 1.1, 1.75, 2 / 3];

const LEAST_SHADES = 3;

const noteOn = (score: number, scale: number): string =>
  `its image scores ${score.toFixed(2)}${scale === 1 ? '' : ` at ${Math.round(scale * 100)} %`}`;

/** Where the words have found the target, its picture has only to agree with them. */
async function confirmWords(
  progress: Progress,
  vision: Vision,
  { desktop, confidence }: Search,
  pattern: Pattern,
  { box, point }: Found,
): Promise<LocateResult | undefined> {
  const { width, height } = pattern.whole.box;
  const pixels = await desktop.display.screen.capture(grow(box, Math.max(width, height)));
  for (const scale of SCALES) {
    const matches = await inTime(progress, vision.match(pixels, pattern.core, scale, confidence));
    const same = matches.find((match) => contains(spotOfMatch(pattern, match, scale).box, point));
    if (same) return { kind: 'found', box, point, confidence: 'low', note: noteOn(same.score, scale) };
  }
  return undefined;
}

async function findAnywhere(
  progress: Progress,
  vision: Vision,
  search: Search,
  pattern: Pattern,
): Promise<LocateResult | undefined> {
  const { target, desktop } = search;
  if (pattern.blank && !neighboursOf(target).length) return BLANK_PICTURE;
  for (const area of areasOf(search)) {
    const pixels = await desktop.display.screen.capture(area);
    // Scaling would blur away the few letters that tell one pane from the next.
    for (const scale of target.area ? [1] : SCALES) {
      const place = await onlyPlaceShowing(progress, vision, search, { locator: 'image', pixels, pattern, scale });
      if (!place) continue;
      if ('kind' in place) return place;
      const { point, score } = place;
      return { kind: 'found', box: ownBox(target, place), point, confidence: 'low', note: noteOn(score, scale) };
    }
  }
  return undefined;
}

const foundIn = ({ target }: Search, box: Box, note: string): Found => ({
  kind: 'found',
  box,
  point: pointIn(box, target.point),
  confidence: 'low',
  note,
});

const theOnly = (found: Found[]): LocateResult | undefined =>
  found.length > 1 ? { kind: 'ambiguous', note: `${found.length} of them look the same` } : found[0];

/** A twin's own size tells the scale, whatever the zoom. */
async function findAmongTwins(
  progress: Progress,
  vision: Vision,
  search: Search,
  pattern: Pattern,
  boxes: Box[],
): Promise<LocateResult | undefined> {
  const pictures = await Promise.all(boxes.map((box) => search.desktop.display.screen.capture(grow(box, 2))));
  const scalesOf = ({ height }: Box) => {
    const own = height / pattern.whole.box.height;
    return [1, own, 0.96 * own, 1.04 * own, ...SCALES.slice(1)];
  };
  for (const turn of scalesOf(pattern.whole.box).keys()) {
    const found: Found[] = [];
    for (const [i, box] of boxes.entries()) {
      const scale = scalesOf(box)[turn] as number;
      const matches = await inTime(
        progress,
        vision.match(pictures[i] as Pixels, pattern.core, scale, search.confidence),
      );
      const match = matches.find((it) => isFlawless(it, scale));
      if (match) found.push(foundIn(search, box, noteOn(match.score, scale)));
    }
    if (found.length) return theOnly(found);
  }
  const recoloured = boxes.filter((_, i) => showsIconShape(pictures[i] as Pixels, pattern.whole));
  return theOnly(recoloured.map((box) => foundIn(search, box, 'its icon has the same shape in other colours')));
}

/** Only the tree's twins are asked, since any other thing may have that colour too. */
async function findByColour(search: Search): Promise<LocateResult> {
  const { desktop, target, twinBoxes } = search;
  if (!twinBoxes) return { kind: 'ambiguous', note: 'only a tree can tell a patch from other things of its colour' };
  const pictures = await Promise.all(twinBoxes.map((box) => desktop.display.screen.capture(box)));
  const colours = pictures.map(patchColourOf);
  const shades = new Set(colours.filter(Boolean)).size;
  // One coloured dot among grey ones is the chosen one, and two buttons may show colours that were chosen for them.
  const isPalette = shades >= LEAST_SHADES || (target.role === 'radio button' && colours.every(Boolean));
  if (!isPalette) return { kind: 'ambiguous', note: 'too few colours are in sight for them to be a palette' };
  const fitting = twinBoxes.filter((_, i) => colours[i] === target.colour);
  const found = theOnly(fitting.map((box) => foundIn(search, box, 'it has the recorded colour')));
  return found ?? { kind: 'unready', note: 'no patch in sight has that colour' };
}

async function locateByImage(progress: Progress, vision: Vision, search: Search): Promise<LocateResult> {
  const { target, image } = search;
  if (target.colour && !search.retargeted) return findByColour(search);
  if (!image || target.area === 'main') return { kind: 'blind', note: 'the target has no image' };
  // An icon looks the same in every row, so a parameter may choose its row.
  if (search.retargeted && (target.name || target.label))
    return { kind: 'blind', note: 'a parameter changed the target, so its picture shows another', explains: true };
  const words = await findByWords(progress, vision, search);
  if (words.kind !== 'found' && words.kind !== 'blind') return words;
  const pattern = await patternOf(progress, vision, image, target);
  const result =
    words.kind === 'found'
      ? await confirmWords(progress, vision, search, pattern, words)
      : search.twinBoxes && !pattern.blank
        ? await findAmongTwins(progress, vision, search, pattern, search.twinBoxes)
        : await findAnywhere(progress, vision, search, pattern);
  const note = target.area
    ? 'what lies around it no longer looks as it was recorded'
    : 'nothing looks like its recorded picture';
  return result ?? { kind: 'blind', note, explains: true };
}

/** Finds a target by its recorded pixels, in any theme and at the usual scales. */
export const imageLocator = (vision: Vision): Locator =>
  pixelLocator('image', (progress, search) => locateByImage(progress, vision, search));
