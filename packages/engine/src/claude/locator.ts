import type { Point } from '@reprise/schema';
import { Failure } from '../failure.ts';
import { contains, grow, sameBox, union } from '../geometry.ts';
import type { LocateResult, Locator, Search } from '../locate/locator.ts';
import { findByWords } from '../locate/ocr/locator.ts';
import { areasOf, pixelLocator } from '../locate/pixel-locator.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import { changedBox } from '../vision/diff.ts';
import { wordQueryOf } from '../vision/find.ts';
import { crop, decode } from '../vision/images.ts';
import { ScreenText } from '../vision/screen-text.ts';
import type { Vision } from '../vision/vision.ts';
import type { Claude } from './client.ts';
import { outline, picture, text } from './content.ts';
import { pointAt } from './point.ts';

const MOST_ASKS = 3;
/** Hovering and tooltips repaint this far round the pointer. */
const HOVER_REACH = 160;

interface PointAnswer {
  pixels: Pixels;
  point: Point | string;
  asks: number;
}

const spotOf = (point: Point) => ({ ...point, width: 1, height: 1 });

async function describe({ target, description, image, retargeted }: Search) {
  const words = text(`The step: ${description}\nIts control: ${outline(target)}`);
  if (!image || retargeted) return [words];
  return [words, text('How it looked when it was recorded:'), (await picture(await decode(image))).block];
}

/** The words that OCR is sure of at a point. */
async function wordsAt(progress: Progress, vision: Vision, pixels: Pixels, point: Point) {
  const screenText = await ScreenText.of(progress, vision, pixels);
  const outline = screenText.outlineOf(spotOf(point))?.box;
  const line = screenText.layout.lines.find(({ box }) => {
    const onButton = outline && outline.height <= 4 * box.height && contains(outline, box);
    return box.width > 1.5 * box.height && (onButton || contains(grow(box, box.height), point));
  });
  return line && screenText.sureText(line);
}

/** Asks Claude to point at a target, for one run. It pays for an answer only when the window has changed. */
export function claudeLocator(claude: Claude, vision: Vision): Locator {
  const answers = new Map<string, PointAnswer>();

  async function locate(progress: Progress, search: Search): Promise<LocateResult> {
    const { target, desktop } = search;
    if (target.area) return { kind: 'blind', note: 'the target is a blank place, which cannot be described' };
    const words = await findByWords(progress, vision, search);
    // A name that a person gave may be that of an icon, which has no words to be missed.
    const mayBeIcon = words.kind === 'absent' && wordQueryOf(target)?.kind === 'words' && !search.image && !target.near;
    const areas = areasOf(search);
    if (words.kind !== 'found' && words.kind !== 'blind' && !(mayBeIcon && areas.length)) return words;

    const capture = () => desktop.display.screen.capture(areas.reduce(union));
    const stands = ({ pixels, point }: PointAnswer, now: Pixels) =>
      sameBox(pixels.box, now.box) &&
      !changedBox(pixels, now, typeof point === 'string' ? [] : [grow(spotOf(point), HOVER_REACH)]);
    const key = JSON.stringify([search.description, target]);
    let answer = answers.get(key);
    let pixels = await capture();
    if (!answer || !stands(answer, pixels)) {
      const asks = (answer?.asks ?? 0) + 1;
      if (asks > MOST_ASKS)
        return { kind: 'blind', note: `the window changed after each of ${MOST_ASKS} answers`, explains: true };
      answer = { pixels, asks, point: await pointAt(progress, claude, pixels, await describe(search)) };
      answers.set(key, answer);
      pixels = await capture();
      const spot = typeof answer.point === 'string' ? undefined : grow(spotOf(answer.point), HOVER_REACH);
      if (spot && changedBox(crop(answer.pixels, spot), crop(pixels, spot))) {
        answer.point = 'the window changed while Claude looked';
        return { kind: 'unready', note: answer.point };
      }
    }
    const { point } = answer;
    if (typeof point === 'string') return { kind: 'absent', note: `Claude: ${point.slice(0, 300)}` };
    if (words.kind === 'found' && !contains(grow(words.box, words.box.height), point)) {
      return { kind: 'ambiguous', note: "Claude points elsewhere than where the target's words are" };
    }
    const others = mayBeIcon && (await wordsAt(progress, vision, pixels, point));
    if (others) return { kind: 'absent', note: `Claude points at "${others}", which is something else` };
    return {
      kind: 'found',
      point,
      box: words.kind === 'found' ? words.box : grow(spotOf(point), 10),
      confidence: 'medium',
    };
  }

  const failures = new Map<string, string>();
  return pixelLocator('claude', async (progress, search) => {
    const failure = failures.get(search.description);
    if (failure) return { kind: 'blind', note: failure, explains: true };
    return locate(progress, search).catch((error) => {
      if (!(error instanceof Failure && error.code === 'claude_failed')) throw error;
      failures.set(search.description, error.message);
      return { kind: 'blind', note: error.message, explains: true };
    });
  });
}
