// A loop knows the element of the row that it is at. Looking there first spares a look at every other row in each round.
import type { Target } from '@reprise/schema';
import type { Element, Tree } from '../desktop/ports/accessibility.ts';
import { pageIn } from '../desktop/tree/content.ts';
import { familyOf } from '../desktop/tree/roles.ts';
import { isInColumn, isKnownByRow } from './cell.ts';
import { hasIdentity, isInContext } from './match.ts';
import { nearOf, roleOf } from './target.ts';

async function isCellOf(cell: Element, target: Target): Promise<boolean> {
  const cells = (await (await cell.parent())?.children()) ?? [];
  const words = await Promise.all(cells.map((it) => it.words()));
  return nearOf(target).every((it) => words.includes(it));
}

/** The row's one element that fits. A page may have given the row to other data since, so its words are checked again. */
export async function matchInRow(tree: Tree, rowId: string, target: Target): Promise<Element | undefined> {
  const [row, page] = [tree.byId(rowId), await pageIn(tree)];
  // A browser keeps the page that it has left alive for its Back button, with all its rows.
  if (!row || !page || !(await row.ancestors()).includes(page)) return undefined;
  const isCell = isKnownByRow(target);
  const role = isCell ? 'table cell' : roleOf(target);
  if (!role || (isCell && !target.column) || target.popup || !(await row.state())) return undefined;
  const fitting: Element[] = [];
  for (const element of (await row.search(isCell ? [role] : familyOf(role), 'visible')) ?? []) {
    const fits = isCell
      ? await isCellOf(element, target)
      : (await hasIdentity(element, target)) && (await isInContext(element, target));
    if (fits && (!target.column || (await isInColumn(element, target.column)))) fitting.push(element);
  }
  return fitting.length === 1 ? fitting[0] : undefined;
}
