import type { ElementState } from '@reprise/schema';
import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { stateWithRowTick } from '../../desktop/tree/chosen.ts';
import { elementAt } from '../../desktop/tree/hit-test.ts';
import { shownValueOf } from '../../desktop/tree/value.ts';
import { pointIn } from '../../geometry.ts';
import { cannotTell, observe, valueIfPresent } from '../../observation.ts';
import type { Control } from '../locator.ts';

/** A page may answer a click by making the row anew, with the same words in the same place. */
async function stateOfSuccessor(tree: Tree, old: Element): Promise<ElementState | undefined> {
  const [role, words, box] = await Promise.all([old.role(), old.words(), old.box()]);
  const hit = old.quirks.showsWebPages && words && box && (await elementAt(tree, pointIn(box)));
  for (const it of hit ? [hit, ...(await hit.ancestors())] : [])
    if ((await it.role()) === role && (await it.words()) === words) return it.state();
  return undefined;
}

export function controlOf(tree: Tree, element: Element): Control {
  return {
    state: (progress) => observe(tree.afresh(element, progress).state()),
    stateOfSuccessor: (now) => observe(stateOfSuccessor(now, element)),
    focus: (progress) => observe(tree.afresh(element, progress).focus()),
    async text(progress) {
      const now = tree.afresh(element, progress);
      const role = await observe(now.role());
      return valueIfPresent(role) === 'password text'
        ? cannotTell('a password field is never read')
        : observe(shownValueOf(now));
    },
  };
}

/** For Space, which works the tick box of a list's row from any of its cells. */
export const rowControlOf = (tree: Tree, element: Element): Control => ({
  ...controlOf(tree, element),
  state: (progress) => observe(stateWithRowTick(tree.afresh(element, progress))),
});
