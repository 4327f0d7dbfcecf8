// The checks that compare a window's lines of text with those from before the last input.

import { isDeepStrictEqual } from 'node:util';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import { windowName } from '../../desktop/windows.ts';
import { yesIf } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { sameWords } from '../../text/compare.ts';
import { lineMatcher } from '../../text/patterns.ts';
import { excerpt, quote } from '../../text/quote.ts';
import { refuseLastingIntruder } from '../dialogs.ts';
import { resolveWindow } from '../ready-window.ts';
import type { IdentifiedLine } from '../shown-lines.ts';
import { identifiedLines } from '../shown-lines.ts';
import type { CheckCall, CheckSubject } from './check.ts';

const QUIET_MS = 300;

/** The window's lines now, or why they cannot be had. It throws where waiting for them cannot help any more. */
async function linesNow(
  progress: Progress,
  { run, check }: CheckCall,
): Promise<{ window: WindowInfo; lines: IdentifiedLine[] } | string> {
  await run.alarmWatch?.throwIfLasting(progress);
  const window = resolveWindow(run, check.window);
  if (!window) return 'its window is not open';
  await refuseLastingIntruder(progress, run, window);
  const lines = await identifiedLines(progress, run, window);
  return lines ? { window, lines } : `${windowName(window)} shows no accessibility tree`;
}

function describeNews(lines: IdentifiedLine[], before: IdentifiedLine[]): string {
  const news = lines.filter(({ text }) => !before.some((it) => it.text === text)).slice(0, 3);
  return news.length
    ? `the window came to say ${news.map(({ text }) => excerpt(text)).join(', ')}`
    : 'no new words have appeared';
}

export const appearsSubject: CheckSubject<string> = {
  describe: quote,
  claim: 'appears',
  begin(_, call) {
    const { run, check, written } = call;
    const matches = lineMatcher(written.appears ?? '', run.values);
    const before = run.linesBeforeInput ?? [];
    let old = before.filter(({ text }) => matches(text));
    return async (progress) => {
      const now = await linesNow(progress, call);
      if (typeof now === 'string') return { answer: 'unknown', saw: now, proof: 'state' };
      const matching = now.lines.filter(({ text }) => matches(text));
      const isOld = (line: IdentifiedLine) => old.some((it) => isDeepStrictEqual(it, line));
      if (!matching.every(isOld)) return { answer: 'yes', saw: 'it is there', proof: 'state' };
      old = matching;
      if (!matching.length) return { answer: 'no', saw: describeNews(now.lines, before), proof: 'state' };
      // The words are left from an earlier time. The app gets longer than it took when recorded to put others there.
      const waited =
        run.clock.now() - run.inputAt > 1.5 * (check.tookMs ?? 0) + QUIET_MS &&
        run.watch.stillFor(now.window.box) > QUIET_MS;
      const warning = `${quote(matching[0]?.text ?? '')} was there before this run's input, so it does not show that this run succeeded`;
      return { answer: waited ? 'yes' : 'unknown', saw: 'those words were there before', proof: 'none', warning };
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
      return { answer: yesIf(count(now.lines) < before), saw: 'it is still there', proof: 'state' };
    };
  },
};
