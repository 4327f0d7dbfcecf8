// Reading what the screen says.

import type { Box } from '@reprise/schema';
import type { Located } from '../locate/chain.ts';
import type { Observation } from '../observation.ts';
import { cannotTell, present } from '../observation.ts';
import type { Progress } from '../progress.ts';
import { joinLines } from '../vision/shows-text.ts';
import type { RunContext } from './run-context.ts';

/** The text in a part of the screen. It is `unknown` if the deadline came first, because half a text is another text. */
export async function readPixels(progress: Progress, run: RunContext, box: Box): Promise<Observation<string>> {
  const { lines, complete } = await run.vision.readText(progress, await run.desktop.display.screen.capture(box));
  return complete ? present(joinLines(lines)) : cannotTell('there was no time left to read all of it');
}

/** The value or text of a found target: from its app where that tells, and else from its pixels. */
export const readFound = async (progress: Progress, run: RunContext, found: Located): Promise<Observation<string>> =>
  found.control ? found.control.text(progress) : readPixels(progress, run, found.box);
