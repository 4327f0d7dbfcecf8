// Reading what the screen says.

import type { Box } from '@reprise/schema';
import type { Located } from '../locate/chain.ts';
import type { Observation } from '../observation.ts';
import { present } from '../observation.ts';
import type { Progress } from '../progress.ts';
import type { RunContext } from './run-context.ts';

export async function readPixels(progress: Progress, run: RunContext, box: Box): Promise<string> {
  const lines = await run.vision.readText(progress, await run.desktop.display.screen.capture(box));
  return lines.map(({ text }) => text).join(' ');
}

/** The value or text of a found target: from its app where that tells, and else from its pixels. */
export const readFound = async (progress: Progress, run: RunContext, found: Located): Promise<Observation<string>> =>
  found.control ? found.control.text(progress) : present(await readPixels(progress, run, found.box));
