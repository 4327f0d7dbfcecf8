// A tab that no longer fits its row has no place on the screen until it is the chosen one.

import type { Target } from '@reprise/schema';
import type { Element } from '../../desktop/ports/accessibility.ts';
import { rolesAbove, walk } from '../../desktop/tree/walk.ts';
import { hasIdentity } from '../../target/match.ts';
import { nearOf, roleOf } from '../../target/target.ts';

export interface OverflowedTab {
  list: Element;
  index: number;
  enabled: boolean;
}

/** The one tab with the target's name that is not drawn. A tab that had twins when it was recorded is never guessed. */
export async function overflowedTab(roots: Element[], target: Target): Promise<OverflowedTab | undefined> {
  if (roleOf(target) !== 'page tab' || !target.name || target.order || nearOf(target).length) return undefined;
  const lists = await walk(roots, { roles: new Set(['page tab list']) });
  const found: OverflowedTab[] = [];
  const recordedLine = target.ancestors?.slice(1).map((it) => it.role);
  for (const list of lists) {
    if (list.quirks.showsWebPages || (recordedLine && recordedLine.join() !== (await rolesAbove(list)).join()))
      continue;
    for (const [index, tab] of (await list.children()).entries()) {
      const [{ visible, showing }, box] = await Promise.all([tab.states(), tab.box()]);
      if (visible && !(showing && box) && (await hasIdentity(tab, target)))
        found.push({ list, index, enabled: (await tab.state())?.enabled === true });
    }
  }
  return found.length === 1 ? found[0] : undefined;
}
