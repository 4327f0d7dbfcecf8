import type { Box } from '@reprise/schema';
import { area, distance, pointIn, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import { likeness } from '../text/compare.ts';
import type { Word } from '../text/ocr.ts';
import { fold, isSure, says, textOf, withoutClutter } from '../text/ocr.ts';
import { encloses, gapY, minBy, nearestInColumn } from './boxes.ts';
import type { Layout, Line } from './layout.ts';
import type { Outline } from './surfaces.ts';
import { READING_HEIGHTS, type Vision } from './vision.ts';

/** In any usual font, a line's width divided by its height and by its number of letters lies between these. */
const LETTER_ASPECT_RATIO = { min: 0.22, max: 1.5 };

/** The deadline passed while a picture was being read. */
export class OutOfTime extends Error {}

/** The result of the work. Throws `OutOfTime` at the deadline. */
export async function inTime<T>(progress: Progress, work: Promise<T>): Promise<T> {
  const result = await progress.race(work);
  if (result === undefined) throw new OutOfTime('there was no time left to read the window');
  return result;
}

const aspectRatioOf = ({ box }: Line): number => box.width / box.height;

/** One picture with its layout. OCR is slow, so a line is read only when a search needs it. */
export class ScreenText {
  private readonly readings = new Map<Line, Word[]>();

  private constructor(
    private readonly progress: Progress,
    private readonly vision: Vision,
    readonly pixels: Pixels,
    readonly layout: Layout,
  ) {}

  static async of(progress: Progress, vision: Vision, pixels: Pixels): Promise<ScreenText> {
    return new ScreenText(progress, vision, pixels, await inTime(progress, vision.layout(pixels)));
  }

  canRead(text: string): boolean {
    return this.vision.canRead(text);
  }

  async read(line: Line): Promise<Word[]> {
    const words = await inTime(this.progress, this.vision.read(line));
    this.readings.set(line, words);
    return words;
  }

  /** The line's text, if it is read with confidence, or the same way twice. */
  async sureText(line: Line): Promise<string | undefined> {
    const seen: string[] = [];
    for (const height of READING_HEIGHTS) {
      const words = withoutClutter(await inTime(this.progress, this.vision.read(line, height)));
      const text = textOf(words);
      if (isSure(words) || (text.length > 2 && seen.includes(text))) return text;
      if (words.every(({ confidence }) => confidence >= 40)) seen.push(text);
    }
    return undefined;
  }

  /**
   * Whether the line is this text. A near miss may be an OCR error, so the line is then read at two other sizes. One of
   * those must match, or both if the first reading was confident.
   */
  async says(line: Line, text: string): Promise<boolean> {
    const words = await this.read(line);
    if (says(words, text)) return true;
    if (words.length && likeness(fold(textOf(words)), fold(text)) < (isSure(words) ? 0.45 : 0.25)) return false;
    if (line.underlined && says(await inTime(this.progress, this.vision.read(line.underlined)), text)) return true;
    let votes = 0;
    for (const height of READING_HEIGHTS.slice(1)) {
      if (says(await inTime(this.progress, this.vision.read(line, height)), text)) votes++;
    }
    return votes >= (words.length && words.every(({ confidence }) => confidence >= 90) ? 2 : 1);
  }

  /**
   * The boxes of all lines that are this text. Lines near the hint are read first. After the first match only lines of
   * a similar shape are read, so an unchanged window costs a few small reads.
   */
  async find(text: string, hint?: Box, among: Line[] = this.layout.lines): Promise<Box[]> {
    const letters = text.trim().length;
    const from = pointIn(hint ?? this.pixels.box);
    const order = among
      .filter(
        (line) =>
          aspectRatioOf(line) >= LETTER_ASPECT_RATIO.min * letters &&
          aspectRatioOf(line) <= LETTER_ASPECT_RATIO.max * letters + 2,
      )
      .sort((a, b) => distance(pointIn(a.box), from) - distance(pointIn(b.box), from));
    const hits: Line[] = [];
    for (const line of order) {
      const unlike = hits[0] && Math.abs(Math.log(aspectRatioOf(line) / aspectRatioOf(hits[0]))) > 0.35;
      if (!unlike && (await this.says(line, text))) hits.push(line);
    }
    return hits.length ? hits.map(({ box }) => box) : this.findWrapped(text, among);
  }

  /** Finds text that is wrapped over several lines. */
  private async findWrapped(text: string, among: Line[]): Promise<Box[]> {
    const hits: Box[] = [];
    for (const first of among.filter((line) => this.readings.has(line))) {
      let [line, box, words] = [first, first.box, await this.read(first)];
      while (words.length && fold(text).startsWith(fold(textOf(words)))) {
        const next = nearestInColumn(line.box, 'under', among);
        if (!next || gapY(line.box, next.box) > 0.8 * line.box.height) break;
        [line, box, words] = [next, union(box, next.box), [...words, ...(await this.read(next))]];
        if (says(words, text)) hits.push(box);
      }
    }
    return hits;
  }

  /** All that was read so far. */
  seen(): { text: string; box: Box }[] {
    return [...this.readings].map(([{ box }, words]) => ({ text: textOf(words), box }));
  }

  /** Whether OCR cannot judge this picture: it is mostly graphics, or few of the lines were read with confidence. */
  isIllegible(): boolean {
    const pictures = this.layout.graphics.reduce((sum, { box }) => sum + area(box), 0);
    const read = [...this.readings.values()];
    return pictures > area(this.pixels.box) / 2 || (read.length >= 3 && read.filter(isSure).length < read.length / 5);
  }

  linesIn(box: Box): Line[] {
    return this.layout.lines.filter((line) => encloses(box, line.box));
  }

  /** The smallest outline that a box lies in. */
  outlineOf(box: Box): Outline | undefined {
    return minBy(
      this.layout.outlines.filter((outline) => encloses(outline.box, box)),
      (outline) => area(outline.box),
    );
  }
}
