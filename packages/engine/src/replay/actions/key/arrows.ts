// Arrow keys pick by place, so the list must be ready for them, and they must come to the recorded words.

import type { Tree } from '../../../desktop/ports/accessibility.ts';
import { chosenAt } from '../../../desktop/tree/chosen.ts';
import { focusIn } from '../../../desktop/tree/focus.ts';
import { ITEMS } from '../../../desktop/tree/roles.ts';
import { popupsOf } from '../../../desktop/windows.ts';
import { Failure } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import { sameWords } from '../../../text/compare.ts';
import type { Field } from '../../ready-field.ts';
import type { RunContext } from '../../run-context.ts';

/** The key may move nothing, at the end of the list or between rows with the same words. */
const MOVE_MS = 3000;
const LIST_QUIET_MS = 150;

/** Gives a list that typing opened the time to catch up with the last letters. Nothing signals that it has. */
export async function letSuggestionsSettle(
  progress: Progress,
  run: RunContext,
  { window, element }: Field,
): Promise<void> {
  const left = run.typedAt + (element?.quirks.ignoresEarlyInputMs ?? LIST_QUIET_MS) - run.clock.now();
  if (left <= 0 || !(await element?.states())?.singleLine) return;
  await progress.sleep(left);
  for (const { box } of popupsOf(run.windows.all(), window))
    await run.watch.quiet(progress.within(MOVE_MS), box, LIST_QUIET_MS);
}

export interface Walk {
  tree: Tree;
  chosen: string;
  /** The most presses. */
  count: number;
  press(): Promise<void>;
}

export async function walkTo(progress: Progress, run: RunContext, { tree, chosen, count, press }: Walk): Promise<void> {
  const read = async () => {
    const focus = await focusIn(tree.again(progress));
    return { words: focus && (await chosenAt(focus)), isRow: ITEMS.has((await focus?.role()) ?? '') };
  };
  let now = await read();
  const arrived = () => now.words !== undefined && sameWords(now.words, chosen);
  // A row may have the cursor and not yet be selected.
  if (arrived() && !now.isRow) return progress.log(`It shows ${JSON.stringify(chosen)} already`);
  for (let left = count; left > 0; left--) {
    const before = now.words;
    await press();
    await run.windows.ping(progress, tree.window.id);
    await run.watch.until(progress.within(MOVE_MS), async () => {
      now = await read();
      return arrived() || now.words !== before;
    });
    if (arrived()) return;
  }
  const actual = now.words === undefined ? 'nothing' : JSON.stringify(now.words);
  throw new Failure('no_effect', `The keys were meant to come to ${JSON.stringify(chosen)}, but came to ${actual}`);
}

/** With nothing recorded to compare, the keys would take whatever stands at that place now. */
export async function refuseBlindChoice(run: RunContext, { window, element }: Field): Promise<void> {
  const isInList =
    popupsOf(run.windows.all(), window).length > 0 || (element && (await chosenAt(element)) !== undefined);
  if (!isInList) return;
  throw new Failure(
    'target_ambiguous',
    'No key was pressed, because the recording did not see what these keys picked. Record the step again with a click, or put `chosen: WORDS` in place of `unseenChoice` in its effect',
  );
}
