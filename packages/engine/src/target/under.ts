// Fields with no words, such as two panes of text side by side, are told apart by a named control that stands over only one.

import type { Box } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { TOGGLES } from '../desktop/tree/roles.ts';
import { walk } from '../desktop/tree/walk.ts';
import { sameWords } from '../text/compare.ts';
import { bottom, right } from '../vision/boxes.ts';

const ANCHORS = new Set([...TOGGLES, 'push button', 'label', 'heading']);
const LONGEST_ANCHOR = 80;
/** Words such as "Total: 12" read otherwise next time. */
const GIVES_NUMBER = /[:=]\W*\d/;

interface Anchor {
  words: string;
  box: Box;
}

async function anchorsIn(roots: Element[]): Promise<Anchor[]> {
  const read = (await walk(roots, { roles: ANCHORS })).map(async (it) => {
    const [words, box] = await Promise.all([it.words(), it.box()]);
    return box && /\p{L}{2}/u.test(words) && words.length <= LONGEST_ANCHOR ? { words, box } : [];
  });
  return (await Promise.all(read)).flat();
}

function standsOver(anchor: Box, box: Box | undefined): boolean {
  const middle = anchor.x + anchor.width / 2;
  return box !== undefined && bottom(anchor) <= box.y + 2 && middle >= box.x && middle < right(box);
}

async function under(anchors: Anchor[], words: string, twins: Element[]): Promise<Element[]> {
  const boxes = await Promise.all(twins.map((it) => it.box()));
  return twins.filter((_, i) => anchors.some((it) => sameWords(it.words, words) && standsOver(it.box, boxes[i])));
}

/** All the twins that lie anywhere under these words. Taking only the first would let the next inherit its place. */
export const twinsUnder = async (roots: Element[], words: string, twins: Element[]): Promise<Element[]> =>
  under(await anchorsIn(roots), words, twins);

/** The nearest words that stand over the element and over none of its rivals. */
export async function wordsOnlyOver(frame: Element, element: Element, rivals: Element[]): Promise<string | undefined> {
  const [anchors, box] = await Promise.all([anchorsIn([frame]), element.box()]);
  for (const { words } of anchors.filter((it) => standsOver(it.box, box)).sort((a, b) => b.box.y - a.box.y))
    if (!GIVES_NUMBER.test(words) && !(await under(anchors, words, rivals)).length) return words;
  return undefined;
}
