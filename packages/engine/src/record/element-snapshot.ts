import type { Box, ElementState, Target } from '@reprise/schema';
import type { Element, Tree } from '../desktop/ports/accessibility.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { shownValueOf } from '../desktop/tree/value.ts';
import { Progress } from '../progress.ts';
import { identityOf } from '../target/evidence.ts';
import type { Surroundings } from '../target/surroundings.ts';
import { surroundingsOf } from '../target/surroundings.ts';
import { tidy } from '../text/compare.ts';

const LOOK_MS = 10_000;

/** An element and its evidence. */
export interface ElementSnapshot {
  tree: Tree;
  element: Element;
  target: Target;
  /** On the screen. */
  box?: Box;
  state?: ElementState;
  /** What a field or drop-down list showed. It stays in memory, for it may be a secret. */
  value?: string;
  /** When `state` had been read, by the desktop's clock. */
  readAt: number;
  surroundings: Promise<Surroundings>;
  siblings?: Target[];
  chosen?: string;
}

/** `undefined` if the element went away before it could be read. */
export async function snapshotOf(tree: Tree, element: Element): Promise<ElementSnapshot | undefined> {
  const [target, box] = await Promise.all([identityOf(element), element.box()]);
  const hasValue = target.oneLine || ['combo box', 'slider', 'spin button'].includes(target.role ?? '');
  const value = hasValue ? tidy((await shownValueOf(element)) ?? '') : undefined;
  const alive = () => tree.afresh(element).state();
  const state = await alive();
  // What a dying element still says is often empty. Its words and a whole line of ancestors show that it answered in time.
  if (!state && !(target.name && box && (await element.ancestors()).includes(tree.frame))) return undefined;
  const surroundings = surroundingsOf(tree.frame, element, target)
    .then(async (found) => (target.dom && !(await alive()) ? { unread: true } : found))
    .catch(() => ({ unread: true }));
  return { tree, element, target, box, state, value, readAt: tree.progress.clock.now(), surroundings };
}

/** What `find` picks from the window's tree, if it has one that answers. */
export async function takeSnapshot(
  { accessibility, clock }: Desktop,
  window: WindowInfo | undefined,
  find: (tree: Tree) => Promise<Element | undefined>,
  signal?: AbortSignal,
): Promise<ElementSnapshot | undefined> {
  try {
    const tree = window && (await accessibility.look(Progress.on(clock, LOOK_MS, signal), window));
    const element = tree && (await find(tree));
    return tree && element && (await snapshotOf(tree, element));
  } catch {
    // A frozen app leaves the pixels as the only evidence.
    return undefined;
  }
}
