import type { Box, Point } from '@reprise/schema';
import { contains, grow, pointIn } from '../../geometry.ts';
import type { Progress } from '../../progress.ts';
import type { Spot } from '../../vision/find.ts';
import type { Match } from '../../vision/match.ts';
import { inTime, ScreenText } from '../../vision/screen-text.ts';
import type { Vision } from '../../vision/vision.ts';
import type { LocateResult, Locator, Search } from '../locator.ts';
import { findByWords } from '../ocr/locator.ts';
import { areasOf, onlyOne, pixelLocator } from '../pixel-locator.ts';
import type { Pattern } from './pattern.ts';
import { isFlawless, isPartOfLine, neighboursOf, patternOf } from './pattern.ts';

/** Display scales and browser zooms, the commonest first. */
const SCALES = [1, 2, 0.5, 1.25, 1.5, 0.8, 1.1, 1.75, 2 / 3];

function spotOfMatch({ whole, core }: Pattern, match: Match, scale: number, press?: Point): Spot & Match {
  const box: Box = {
    x: Math.round(match.box.x - core.box.x * scale),
    y: Math.round(match.box.y - core.box.y * scale),
    width: Math.round(whole.box.width * scale),
    height: Math.round(whole.box.height * scale),
  };
  return { ...match, box, point: pointIn(box, press) };
}

async function locateByImage(progress: Progress, vision: Vision, search: Search): Promise<LocateResult> {
  const { target, image, desktop, confidence } = search;
  if (!image) return { kind: 'blind', note: 'the target has no image' };
  if (search.retargeted) return { kind: 'blind', note: 'a parameter changed the target, so its image shows another' };
  const words = await findByWords(progress, vision, search);
  if (words.kind !== 'found' && words.kind !== 'blind') return words;
  const pattern = await patternOf(progress, vision, image);
  const reach = Math.max(pattern.whole.box.width, pattern.whole.box.height);

  for (const area of words.kind === 'found' ? [grow(words.box, reach)] : areasOf(search)) {
    const pixels = await desktop.display.screen.capture(area);
    for (const scale of SCALES) {
      const matches = await inTime(progress, vision.match(pixels, pattern.core, scale, confidence));
      const screenText =
        matches.length && words.kind === 'blind' ? await ScreenText.of(progress, vision, pixels) : undefined;
      const places = matches
        .filter(({ box }) => !(screenText && isPartOfLine(screenText, box)))
        .map((match) => spotOfMatch(pattern, match, scale, target.point));
      const found = ({ box, point, score }: Spot & Match): LocateResult => {
        const note = `its image scores ${score.toFixed(2)}${scale === 1 ? '' : ` at ${Math.round(scale * 100)} %`}`;
        return { kind: 'found', box, point, confidence: 'low', note };
      };
      if (words.kind === 'found') {
        const same = places.find(({ box }) => contains(box, words.point));
        if (same) return found({ ...same, box: words.box, point: words.point });
        continue;
      }
      const twins = places.filter((place) => isFlawless(place, scale));
      if (!screenText || !twins.length) continue;
      const near = neighboursOf(target);
      const place = await onlyOne('image', screenText, twins, { name: target.name ?? 'its image', near });
      return 'kind' in place ? place : found(place);
    }
  }
  return { kind: 'blind', note: `nothing matches its image in every detail with a score of ${confidence}` };
}

/** Finds a target by its recorded pixels, in any theme and at the usual scales. */
export const imageLocator = (vision: Vision): Locator =>
  pixelLocator('image', (progress, search) => locateByImage(progress, vision, search));
