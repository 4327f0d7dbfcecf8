import { contains, pointIn, shift } from '../../geometry.ts';
import type { Progress } from '../../progress.ts';
import { changedBox } from '../../vision/diff.ts';
import { crop } from '../../vision/images.ts';
import { inTime, ScreenText } from '../../vision/screen-text.ts';
import type { Vision } from '../../vision/vision.ts';
import { isFlawless, isPartOfLine, neighboursOf, patternOf } from '../image/pattern.ts';
import type { LocateResult, Locator, Search } from '../locator.ts';
import { findByWords } from '../ocr/locator.ts';
import { areasOf, onlyOne, pixelLocator, recordedBox } from '../pixel-locator.ts';

async function locateByPosition(progress: Progress, vision: Vision, search: Search): Promise<LocateResult> {
  const { target, image, desktop } = search;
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
  const { whole, core } = await patternOf(progress, vision, image);
  const now = crop(pixels, shift(core.box, box));
  // A blank patch has nothing to correlate, so it has to be the same, colour for colour.
  const same = core === whole && now.data.length === whole.data.length && !changedBox({ ...whole, box: now.box }, now);
  if (!same) {
    const [match] = await inTime(progress, vision.match(now, core, 1, search.confidence));
    if (!match || !isFlawless(match)) return { kind: 'blind', note: 'the pixels at the recorded place have changed' };
  }
  if (words.kind === 'blind') {
    const screenText = await ScreenText.of(progress, vision, pixels);
    if (isPartOfLine(screenText, now.box) && core !== whole)
      return { kind: 'blind', note: 'longer words are at the recorded place' };
    const sought = { name: target.name ?? 'its image', near: neighboursOf(target) };
    const place = await onlyOne('coordinate', screenText, [{ box, point }], sought);
    if ('kind' in place) return place;
  }
  return { kind: 'found', box, point, confidence: 'low', note: 'warning: found by its recorded position alone' };
}

/** The last resort: the recorded place in the window, while the pixels there still match. */
export const coordinateLocator = (vision: Vision): Locator =>
  pixelLocator('coordinate', (progress, search) => locateByPosition(progress, vision, search));
