import type { Box } from '@reprise/schema';
import { intersect, sameBox, shift, union } from '../geometry.ts';
import { type Pixels, wordsOf } from '../pixels.ts';
import { crop } from './images.ts';

const MAX_CARET_HEIGHT = 64;
const COLOUR_BITS = 0xffffff;
const FAINTEST_STEP = 3;

/** A run of changed pixels, or several that touch. */
interface ChangedArea {
  box: Box;
  count: number;
}

/** Whether the area has the shape of a text caret: a thin bar, or the block or underline of a terminal. */
function isCaret({ box: { width, height }, count }: ChangedArea): boolean {
  if (height > MAX_CARET_HEIGHT) return false;
  if (height <= 2) return width <= 12;
  if (width <= Math.max(3, height / 8)) return height >= 8;
  return height >= 1.6 * width && count >= 0.9 * width * height;
}

function* changedRuns(before: Pixels, after: Pixels, ignore: Box[]): Generator<ChangedArea> {
  const { width, height } = after.box;
  const [old, now] = [wordsOf(before), wordsOf(after)];
  for (let y = 0; y < height; y++) {
    const row = y * width;
    if (!before.data.compare(after.data, row * 4, (row + width) * 4, row * 4, (row + width) * 4)) continue;
    const skipped = ignore.filter((box) => y >= box.y && y < box.y + box.height);
    let run: ChangedArea | undefined;
    for (let x = 0; x < width; x++) {
      if (!(((old[row + x] as number) ^ (now[row + x] as number)) & COLOUR_BITS)) continue;
      if (skipped.length && skipped.some((box) => x >= box.x && x < box.x + box.width)) continue;
      if (run && x - run.box.x - run.box.width > MAX_CARET_HEIGHT / 4) {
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

/** Each place that differs in the part of the screen that both pictures show. Blinking carets and `ignore` do not count. */
export function changedPatches(before: Pixels, after: Pixels, ignore: Box[] = []): Box[] {
  if (!sameBox(before.box, after.box)) {
    const shared = intersect(before.box, after.box);
    return shared ? changedPatches(crop(before, shared), crop(after, shared), ignore) : [after.box];
  }
  const origin = after.box;
  const local = ignore.map((box) => shift(box, { x: -origin.x, y: -origin.y }));
  const patches: ChangedArea[] = [];
  let open: ChangedArea[] = [];
  for (const run of changedRuns(before, after, local)) {
    open = open.filter(({ box }) => box.y + box.height >= run.box.y);
    const patch = open.find(({ box }) => box.x <= run.box.x + run.box.width && run.box.x <= box.x + box.width);
    if (patch) Object.assign(patch, { box: union(patch.box, run.box), count: patch.count + run.count });
    else for (const list of [patches, open]) list.push(run);
  }
  // When the focus moves, one caret disappears and another appears. More than two such shapes are real content.
  if (patches.length <= 2 && patches.every(isCaret)) return [];
  const content = patches.filter((patch) => !isCaret(patch));
  return (content.length ? content : patches).map(({ box }) => shift(box, origin));
}

/** Whether the pictures differ in this place by too little for an eye to see. */
export function differsFaintly(before: Pixels, after: Pixels, box: Box): boolean {
  const [old, now] = [crop(before, box).data, crop(after, box).data];
  return old.every((level, at) => at % 4 === 3 || Math.abs(level - (now[at] as number)) <= FAINTEST_STEP);
}

/** The bounds of all those places. */
export function changedBox(before: Pixels, after: Pixels, ignore: Box[] = []): Box | undefined {
  const patches = changedPatches(before, after, ignore);
  return patches.length ? patches.reduce(union) : undefined;
}
