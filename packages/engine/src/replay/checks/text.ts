import type { Box } from '@reprise/schema';
import type { Element } from '../../desktop/ports/accessibility.ts';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import { pageIn } from '../../desktop/tree/content.ts';
import { findCells } from '../../desktop/tree/grid.ts';
import { walk } from '../../desktop/tree/walk.ts';
import { windowName } from '../../desktop/windows.ts';
import { intersect } from '../../geometry.ts';
import type { Progress } from '../../progress.ts';
import { includesWords, tidy } from '../../text/compare.ts';
import { excerpt, quote } from '../../text/quote.ts';
import { showsText } from '../../vision/shows-text.ts';
import { readyWindow } from '../ready-window.ts';
import type { RunContext } from '../run-context.ts';
import type { CheckResult, CheckSubject } from './check.ts';

/** An app may paint any words on these, and the tree says nothing of them. */
const PAINTED = new Set(['canvas', 'drawing area', 'image', 'embedded', 'unknown', 'video', 'layered pane']);
const SMALLEST_TEXT = { width: 48, height: 12 };

async function paintedAreas(elements: Element[], window: WindowInfo): Promise<Box[]> {
  const boxes = await Promise.all(
    elements.map(async (it) => {
      const box = PAINTED.has(await it.role()) && (await it.states()).showing && (await it.box());
      return (box && intersect(box, window.box)) || [];
    }),
  );
  return boxes.flat().filter(({ width, height }) => width >= SMALLEST_TEXT.width && height >= SMALLEST_TEXT.height);
}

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
  if (inTree) return { answer: 'yes', saw: `${windowName(window)} shows it`, proof: 'state' };
  const hasTree = elements.length > 2 && (!tree?.quirks.showsWebPages || (await pageIn(tree)) !== undefined);
  let result: CheckResult = { answer: 'no', saw: `${windowName(window)} does not show it`, proof: 'state' };
  for (const box of hasTree ? await paintedAreas(elements, window) : [window.box]) {
    const { answer, read } = await showsText(progress, run.vision, await run.desktop.display.screen.capture(box), text);
    if (answer !== 'no' || !hasTree)
      result = { answer, saw: `${windowName(window)} reads ${excerpt(read)}`, proof: 'screen' };
    if (answer === 'yes') break;
  }
  return result;
}

export const textSubject: CheckSubject<string> = {
  describe: quote,
  begin:
    (text, { run, check }) =>
    async (progress) =>
      lookForText(progress, run, await readyWindow(progress, run, check.window), text),
};
