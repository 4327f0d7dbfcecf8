import type { WindowInfo } from '../../desktop/ports/display.ts';
import { findCells } from '../../desktop/tree/grid.ts';
import { walk } from '../../desktop/tree/walk.ts';
import { windowName } from '../../desktop/windows.ts';
import { yesIf } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { includesWords, tidy } from '../../text/compare.ts';
import { excerpt, quote } from '../../text/quote.ts';
import { showsText } from '../../vision/shows-text.ts';
import { readyWindow } from '../ready-window.ts';
import type { RunContext } from '../run-context.ts';
import type { CheckResult, CheckSubject } from './check.ts';

async function lookForText(
  progress: Progress,
  run: RunContext,
  window: WindowInfo,
  text: string,
): Promise<CheckResult> {
  const tree = await run.desktop.accessibility.look(progress, window);
  const elements = tree ? await walk([tree.frame], { grids: true }) : [];
  const shown = await Promise.all(
    elements.slice(1).map(async (it) => {
      if (await it.isGrid()) return (await findCells(it, tidy(text))).length ? text : '';
      return (await it.states()).showing ? `${await it.name()} ${(await it.text()) ?? ''}` : '';
    }),
  );
  const inTree = shown.some((it) => includesWords(it, text));
  if (inTree || elements.length > 2)
    return {
      answer: yesIf(inTree),
      saw: `${windowName(window)} ${inTree ? 'shows' : 'does not show'} it`,
      proof: 'state',
    };
  const pixels = await run.desktop.display.screen.capture(window.box);
  const { answer, read } = await showsText(progress, run.vision, pixels, text);
  return { answer, saw: `${windowName(window)} reads ${excerpt(read)}`, proof: 'screen' };
}

export const textSubject: CheckSubject<string> = {
  describe: quote,
  begin:
    (text, { run, check }) =>
    async (progress) =>
      lookForText(progress, run, await readyWindow(progress, run, check.window), text),
};
