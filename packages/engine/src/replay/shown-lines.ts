import type { WindowInfo } from '../desktop/ports/display.ts';
import type { TextLine } from '../desktop/tree/lines.ts';
import { linesOf } from '../desktop/tree/lines.ts';
import type { Progress } from '../progress.ts';
import type { RunContext } from './run-context.ts';

export interface IdentifiedLine extends TextLine {
  /** It differs for the same words if the app has written them anew. */
  identity: string;
}

/** The lines of a window's tree; `undefined` if it shows none. */
export async function identifiedLines(
  progress: Progress,
  run: RunContext,
  window: WindowInfo,
  withCells = false,
): Promise<IdentifiedLine[] | undefined> {
  const tree = await run.desktop.accessibility.look(progress, window);
  if (!tree) return undefined;
  const identify = async ({ element, text }: TextLine) => {
    const parts = tree.quirks.showsWebPages ? await element.children() : [];
    return { element, text, identity: [element, ...parts].map(({ id }) => id).join() };
  };
  return Promise.all((await linesOf(tree, { mostCells: withCells ? Number.POSITIVE_INFINITY : 0 })).map(identify));
}
