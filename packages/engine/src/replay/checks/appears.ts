// The checks that compare a window's lines of text with those from before the last input.

import type { Box } from '@reprise/schema';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import { windowName } from '../../desktop/windows.ts';
import { contains, pointIn } from '../../geometry.ts';
import { yesIf } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { sameWords } from '../../text/compare.ts';
import { lineMatcher } from '../../text/patterns.ts';
import { excerpt, quote } from '../../text/quote.ts';
import { refuseLastingIntruder } from '../dialogs.ts';
import { resolveWindow } from '../ready-window.ts';
import type { IdentifiedLine } from '../shown-lines.ts';
import { identifiedLines } from '../shown-lines.ts';
import { lookForPaintedLine } from './appears-painted.ts';
import type { CheckCall, CheckResult, CheckSubject } from './check.ts';

const QUIET_MS = 300;

/** The window and the lines of its tree, or why they cannot be had. It throws where waiting for them cannot help any more. */
async function linesNow(
  progress: Progress,
  { run, check }: CheckCall,
): Promise<{ window: WindowInfo; lines?: IdentifiedLine[] } | string> {
  await run.alarmWatch?.throwIfLasting(progress);
  const window = resolveWindow(run, check.window);
  if (!window) return 'its window is not open';
  await refuseLastingIntruder(progress, run, window);
  return { window, lines: await identifiedLines(progress, run, window, check.inTable) };
}

const noTree = (window: WindowInfo): CheckResult => ({
  answer: 'unknown',
  saw: `${windowName(window)} shows no accessibility tree`,
  proof: 'state',
});

const describeNews = (news: string[]): string =>
  news.length
    ? `the window came to say ${news
        .slice(0, 3)
        .map((text) => excerpt(text))
        .join(', ')}`
    : 'no new words have appeared';

/**
 * The words are left from an earlier time. They count only if the app has drawn just them again, and has then had longer
 * than it took when recorded to put others there.
 */
function leftFromBefore({ run, check }: CheckCall, window: WindowInfo, box: Box | undefined): CheckResult {
  const waited =
    run.clock.now() - run.inputAt > 1.5 * (check.tookMs ?? 0) + QUIET_MS && run.watch.stillFor(window.box) > QUIET_MS;
  const redrawn = box && run.watch.paintsSince(run.inputAt).some((it) => isRedrawing(it, box));
  return {
    answer: waited && redrawn ? 'yes' : 'unknown',
    saw: 'those words are left from an earlier time. Begin the task by reloading the page or reopening the form',
    proof: 'screen',
    warning: `${quote(check.appears ?? '')} was there before this run's input too, and was only drawn again`,
  };
}

const isRedrawing = (paint: Box, line: Box): boolean =>
  contains(paint, pointIn(line)) && paint.height <= 2 * line.height + 16;

/** OCR can miss a line, so it never answers no. */
async function appearsInPixels(progress: Progress, call: CheckCall, window: WindowInfo): Promise<CheckResult> {
  const { seen, box, news } = await lookForPaintedLine(progress, call, window);
  if (seen === 'new') return { answer: 'yes', saw: 'it is there', proof: 'screen' };
  if (seen === 'old') return leftFromBefore(call, window, box);
  return { answer: 'unknown', saw: describeNews(news), proof: 'screen' };
}

export const appearsSubject: CheckSubject<string> = {
  describe: quote,
  claim: 'appears',
  begin(_, call) {
    const { run, written } = call;
    const matches = lineMatcher(written.appears ?? '', run.values);
    const before = run.linesBeforeInput ?? [];
    let old = before.filter(({ text }) => matches(text));
    return async (progress) => {
      const now = await linesNow(progress, call);
      if (typeof now === 'string') return { answer: 'unknown', saw: now, proof: 'state' };
      if (!now.lines) {
        // Without the pixels from before the input, old words could not be told from new ones.
        if (run.linesBeforeInput) return noTree(now.window);
        return appearsInPixels(progress, call, now.window);
      }
      const matching = now.lines.filter(({ text }) => matches(text));
      const isOld = (line: IdentifiedLine) => old.some((it) => it.text === line.text && it.identity === line.identity);
      if (!matching.every(isOld)) return { answer: 'yes', saw: 'it is there', proof: 'state' };
      old = matching;
      if (matching[0]) return leftFromBefore(call, now.window, await matching[0].element.box());
      const news = now.lines.map(({ text }) => text).filter((text) => !before.some((it) => it.text === text));
      return { answer: 'no', saw: describeNews(news), proof: 'state' };
    };
  },
};

export const disappearsSubject: CheckSubject<string> = {
  describe: quote,
  claim: 'goes away',
  begin(words, call) {
    const count = (lines: IdentifiedLine[]) => lines.filter(({ text }) => sameWords(text, words)).length;
    const before = Math.max(1, count(call.run.linesBeforeInput ?? []));
    return async (progress) => {
      const now = await linesNow(progress, call);
      if (typeof now === 'string') return { answer: 'unknown', saw: now, proof: 'state' };
      if (!now.lines) return noTree(now.window);
      return { answer: yesIf(count(now.lines) < before), saw: 'it is still there', proof: 'state' };
    };
  },
};
