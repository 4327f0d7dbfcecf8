import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { stateWithRowTick } from '../../desktop/tree/chosen.ts';
import { shownValueOf } from '../../desktop/tree/value.ts';
import { cannotTell, observe, valueIfPresent } from '../../observation.ts';
import type { Control } from '../locator.ts';

export function controlOf(tree: Tree, element: Element): Control {
  return {
    state: (progress) => observe(tree.afresh(element, progress).state()),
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
