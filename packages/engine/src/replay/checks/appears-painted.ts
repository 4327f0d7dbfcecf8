// Looks for a new line of text in a window that shows no accessibility tree.
import type { Box } from '@reprise/schema';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import type { Progress } from '../../progress.ts';
import { textOf, withoutClutter } from '../../text/ocr.ts';
import { paintedLineMatcher } from '../../text/painted-lines.ts';
import { isWide } from '../../vision/boxes.ts';
import type { Line } from '../../vision/layout.ts';
import { linesNotIn } from '../../vision/new-lines.ts';
import { READING_HEIGHTS } from '../../vision/vision.ts';
import type { CheckCall } from './check.ts';

export interface PaintedLine {
  /** `old` if the line is there, but was there before the input too. */
  seen: 'new' | 'old' | 'not';
  /** Where an `old` one is. */
  box?: Box;
  /** The other lines that are new. */
  news: string[];
}

/** OCR is slow, so the lines that were there before are read only if no new one matches. */
export async function lookForPaintedLine(
  progress: Progress,
  { run, written }: CheckCall,
  window: WindowInfo,
): Promise<PaintedLine> {
  const { vision, pixelsBeforeInput } = run;
  const matches = paintedLineMatcher(written.appears ?? '', run.values, run.vision.canRead);
  const read = async (line: Line, height?: number) =>
    textOf(withoutClutter((await progress.race(vision.read(line, height))) ?? []));
  const firstMatch = async (lines: Line[], heights: readonly number[]) => {
    for (const height of heights) {
      for (const line of lines) if (!progress.expired && matches(await read(line, height))) return line;
    }
    return undefined;
  };
  const layout = await vision.layout(await run.desktop.display.screen.capture(window.box));
  const earlier = pixelsBeforeInput && (await vision.layout(pixelsBeforeInput));
  const fresh = linesNotIn(earlier, layout);
  if (await firstMatch(fresh, READING_HEIGHTS)) return { seen: 'new', news: [] };
  const news = await Promise.all(fresh.slice(0, 3).map((line) => read(line)));
  const old = layout.lines.filter((line) => isWide(line.box) && !fresh.includes(line));
  const box = (await firstMatch(old, READING_HEIGHTS.slice(0, 1)))?.box;
  return { seen: box ? 'old' : 'not', box, news: news.filter(Boolean) };
}
