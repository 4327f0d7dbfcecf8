import type { Box } from '@reprise/schema';
import { isTerminal } from '../../desktop/apps/profiles.ts';
import { contains, distance, pointIn, shift } from '../../geometry.ts';
import type { Pixels } from '../../pixels.ts';
import type { Progress } from '../../progress.ts';
import { isInMainPane } from '../../vision/blanks.ts';
import { changedBox } from '../../vision/diff.ts';
import { crop } from '../../vision/images.ts';
import { isFlawless } from '../../vision/match-quality.ts';
import { inTime, ScreenText } from '../../vision/screen-text.ts';
import type { Vision } from '../../vision/vision.ts';
import { BLANK_PICTURE, neighboursOf, onlyPlaceShowing, ownBox, type Pattern, patternOf } from '../image/pattern.ts';
import type { Found, LocateResult, Locator, Miss, Search } from '../locator.ts';
import { findByWords } from '../ocr/locator.ts';
import { areasOf, pixelLocator, recordedBox } from '../pixel-locator.ts';

const CHANGED: Miss = { kind: 'blind', note: 'the pixels at the recorded place have changed' };
const NO_MAIN_PANE: Miss = {
  kind: 'blind',
  note: "the recorded place is not free space in the window's one large pane",
  explains: true,
};

/** A blank patch has nothing to correlate, so it has to be the same, colour for colour. */
function isSameBlank({ whole }: Pattern, pixels: Pixels, box: Box): boolean {
  const now = crop(pixels, shift(whole.box, box));
  return now.data.length === whole.data.length && !changedBox({ ...whole, box: now.box }, now);
}

async function locateByPosition(progress: Progress, vision: Vision, search: Search): Promise<LocateResult> {
  const { target, image, desktop, window } = search;
  const box = recordedBox(search);
  if (!box || !image) return { kind: 'blind', note: 'the target has no recorded place and image' };
  if (search.retargeted) return { kind: 'blind', note: 'a parameter changed the target, so its place is unknown' };
  const words = await findByWords(progress, vision, search);
  if (words.kind !== 'found' && words.kind !== 'blind') return words;
  if (words.kind === 'found' && !contains(box, words.point)) {
    return { kind: 'blind', note: 'its words are no longer at the recorded place' };
  }
  const point = pointIn(box, target.point);
  const area = areasOf(search).find((it) => contains(it, point));
  if (!area) return { kind: 'blind', note: 'the recorded place is outside the window' };

  const pixels = await desktop.display.screen.capture(area);
  const note = 'warning: found by its recorded position alone';
  const found: Found = { kind: 'found', box: ownBox(target, { box, point }), point, confidence: 'low', note };
  const inMainPane = async () =>
    isInMainPane(await ScreenText.of(progress, vision, pixels), point, { anywhere: isTerminal(window) });
  if (target.area === 'main') return (await inMainPane()) ? found : NO_MAIN_PANE;

  const pattern = await patternOf(progress, vision, image, target);
  if (words.kind === 'found') {
    if (pattern.core === pattern.whole && isSameBlank(pattern, pixels, box)) return found;
    const now = crop(pixels, shift(pattern.core.box, box));
    const [match] = await inTime(progress, vision.match(now, pattern.core, 1, search.confidence));
    return match && isFlawless(match) ? found : CHANGED;
  }
  if (pattern.blank && !neighboursOf(target).length) {
    // An older task, or one recorded from a tree, has only a blank patch for the click that gives an editor the keys.
    const focusesEditor = search.forKeys && isSameBlank(pattern, pixels, box) && (await inMainPane());
    return focusesEditor ? found : BLANK_PICTURE;
  }
  const place = await onlyPlaceShowing(progress, vision, search, { locator: 'coordinate', pixels, pattern, scale: 1 });
  if (place && 'kind' in place) return place;
  return place && distance(place.box, box) <= 1 ? found : CHANGED;
}

/** The last resort: the recorded place in the window, while what is drawn there proves it to be the recorded thing. */
export const coordinateLocator = (vision: Vision): Locator =>
  pixelLocator('coordinate', (progress, search) => locateByPosition(progress, vision, search));
