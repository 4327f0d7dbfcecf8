// Arrow keys pick by place, so the list must be ready for them, and they must come to the recorded words.
import { isBrowser } from '../desktop/apps/kinds.ts';
import { chosenAt } from '../desktop/atspi/chosen.ts';
import { ITEMS } from '../desktop/atspi/roles.ts';
import type { Tree } from '../desktop/atspi/tree.ts';
import { Failure } from '../failure.ts';
import { BROWSER_GUARD_MS } from '../locate/atspi.ts';
import type { Progress } from '../progress.ts';
import { tidy } from '../words.ts';
import type { Field } from './field.ts';
import type { Stage } from './stage.ts';
import { popupsOf } from './windows.ts';

/** The key may move nothing, at the end of the list or between rows with the same words. */
const MOVE_MS = 3000;
const LIST_QUIET_MS = 150;

/** A list that typing opened catches up with the last letters. A browser's takes no pick in its first half second. */
export async function letSuggestionsSettle(
  progress: Progress,
  stage: Stage,
  { window, element }: Field,
): Promise<void> {
  const left = stage.typedAt + (isBrowser(window.class) ? BROWSER_GUARD_MS : LIST_QUIET_MS) - performance.now();
  if (left <= 0 || !(await element?.states())?.singleLine) return;
  await progress.sleep(left);
  for (const { box } of popupsOf(stage.windows.all(), window))
    await stage.watch.quiet(progress.within(MOVE_MS), box, LIST_QUIET_MS);
}

export interface Walk {
  tree: Tree;
  chosen: string;
  /** The most presses. */
  count: number;
  press(): Promise<void>;
}

export async function walkTo(progress: Progress, stage: Stage, { tree, chosen, count, press }: Walk): Promise<void> {
  const read = async () => {
    const focus = await tree.again(progress).focused();
    return { words: focus && (await chosenAt(focus)), isRow: ITEMS.has((await focus?.role()) ?? '') };
  };
  let now = await read();
  const arrived = () => now.words === tidy(chosen);
  // A row may have the cursor and not yet be selected.
  if (arrived() && !now.isRow) return progress.log(`It shows ${JSON.stringify(chosen)} already`);
  for (let left = count; left > 0; left--) {
    const before = now.words;
    await press();
    await stage.windows.ping(progress, tree.window.id);
    await stage.watch.until(progress.within(MOVE_MS), async () => {
      now = await read();
      return arrived() || now.words !== before;
    });
    if (arrived()) return;
  }
  const actual = now.words === undefined ? 'nothing' : JSON.stringify(now.words);
  throw new Failure('no_effect', `The keys were meant to come to ${JSON.stringify(chosen)}, but came to ${actual}`);
}
