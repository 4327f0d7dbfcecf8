import type { Box } from '@reprise/schema';
import { intersect, sameBox, shift, union } from '../geometry.ts';
import { type Pixels, wordsOf } from '../pixels.ts';
import { crop } from './images.ts';

const TALLEST_CARET = 64;
const COLOUR = 0xffffff;

/** A run of changed pixels, or several that touch. */
interface Patch {
  box: Box;
  count: number;
}

/** A bar, or the block or underline of a terminal: thin or filled, and no larger than a letter. */
function isCaret({ box: { width, height }, count }: Patch): boolean {
  if (height > TALLEST_CARET) return false;
  if (height <= 2) return width <= 12;
  if (width <= Math.max(3, height / 8)) return height >= 8;
  return height >= 1.6 * width && count >= 0.9 * width * height;
}

function* changedRuns(before: Pixels, after: Pixels, ignore: Box[]): Generator<Patch> {
  const { width, height } = after.box;
  const [old, now] = [wordsOf(before), wordsOf(after)];
  for (let y = 0; y < height; y++) {
    const row = y * width;
    if (!before.data.compare(after.data, row * 4, (row + width) * 4, row * 4, (row + width) * 4)) continue;
    const skipped = ignore.filter((box) => y >= box.y && y < box.y + box.height);
    let run: Patch | undefined;
    for (let x = 0; x < width; x++) {
      if (!(((old[row + x] as number) ^ (now[row + x] as number)) & COLOUR)) continue;
      if (skipped.length && skipped.some((box) => x >= box.x && x < box.x + box.width)) continue;
      if (run && x - run.box.x - run.box.width > TALLEST_CARET / 4) {
        yield run;
        run = undefined;
      }
      run ??= { box: { x, y, width: 0, height: 1 }, count: 0 };
      run.box.width = x - run.box.x + 1;
      run.count++;
    }
    if (run) yield run;
  }
}

/** The box round all that differs where both show the same part of the screen, blinking carets and `ignore` aside. */
export function changed(before: Pixels, after: Pixels, ignore: Box[] = []): Box | undefined {
  if (!sameBox(before.box, after.box)) {
    const shared = intersect(before.box, after.box);
    return shared ? changed(crop(before, shared), crop(after, shared), ignore) : after.box;
  }
  const origin = after.box;
  const local = ignore.map((box) => shift(box, { x: -origin.x, y: -origin.y }));
  const patches: Patch[] = [];
  let open: Patch[] = [];
  for (const run of changedRuns(before, after, local)) {
    open = open.filter(({ box }) => box.y + box.height >= run.box.y);
    const patch = open.find(({ box }) => box.x <= run.box.x + run.box.width && run.box.x <= box.x + box.width);
    if (patch) Object.assign(patch, { box: union(patch.box, run.box), count: patch.count + run.count });
    else for (const list of [patches, open]) list.push(run);
  }
  // One caret may go out while another comes on; more thin marks than that are content.
  if (patches.length <= 2 && patches.every(isCaret)) return undefined;
  const marks = patches.filter((patch) => !isCaret(patch));
  return shift((marks.length ? marks : patches).map(({ box }) => box).reduce(union), origin);
}
