import type { Box, ElementState, Target } from '@reprise/schema';
import type { Element } from '../desktop/atspi/element.ts';
import type { Tree } from '../desktop/atspi/tree.ts';
import { identityOf, type Surroundings, surroundingsOf } from './evidence.ts';

/** An element and its evidence. */
export interface Sight {
  tree: Tree;
  element: Element;
  target: Target;
  /** On the screen. */
  box?: Box;
  state?: ElementState;
  /** When `state` had been read, by `performance.now()`. */
  readAt: number;
  surroundings: Promise<Surroundings>;
  siblings?: Target[];
}

/** `undefined` if the element went away while it was being read. */
export async function sightOf(tree: Tree, element: Element): Promise<Sight | undefined> {
  const [target, box] = await Promise.all([identityOf(element), element.box()]);
  const alive = () => tree.afresh(element).state();
  const state = await alive();
  if (!state) return undefined;
  const surroundings = surroundingsOf(tree.frame, element, target)
    .then(async (found) => (target.dom && !(await alive()) ? { unread: true } : found))
    .catch(() => ({ unread: true }));
  return { tree, element, target, box, state, readAt: performance.now(), surroundings };
}
