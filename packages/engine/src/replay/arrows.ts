// Arrow keys pick by place. A step that knows the words that they came to is done only when it comes to them again.
import { chosenAt } from '../desktop/atspi/chosen.ts';
import { ITEMS } from '../desktop/atspi/roles.ts';
import type { Tree } from '../desktop/atspi/tree.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { tidy } from '../words.ts';
import type { Stage } from './stage.ts';

/** The key may move nothing, at the end of the list or between rows with the same words. */
const MOVE_MS = 3000;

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
