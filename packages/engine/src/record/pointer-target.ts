// What a gesture was really aimed at, where that is not the element under the pointer.

import type { WindowInfo } from '../desktop/ports/display.ts';
import { longListOf } from '../desktop/tree/long-list.ts';
import { CONTAINERS, FIELDS, SCROLLERS, TURNED_BY_THE_WHEEL } from '../desktop/tree/roles.ts';
import { observe, valueIfPresent } from '../observation.ts';
import { identityOf } from '../target/evidence.ts';
import type { ElementSnapshot } from './element-snapshot.ts';
import { snapshotOf } from './element-snapshot.ts';

/** The wheel acts on the pane under the pointer, not on the row that happens to be there. */
export async function paneOf(snapshot: ElementSnapshot | undefined): Promise<ElementSnapshot | undefined> {
  if (!snapshot || TURNED_BY_THE_WHEEL.has(snapshot.target.role ?? '')) return snapshot;
  for (const element of [snapshot.element, ...(await snapshot.element.ancestors())]) {
    if (SCROLLERS.has(await element.role()))
      return {
        ...snapshot,
        element,
        target: await identityOf(element),
        box: await element.box(),
        surroundings: Promise.resolve({}),
      };
  }
  return undefined;
}

/** In a list that scrolls, only the choice that was made tells which option was under the pointer. */
export async function chosenOption(
  snapshot: ElementSnapshot | undefined,
  popup: WindowInfo | undefined,
): Promise<ElementSnapshot | undefined> {
  const long = snapshot && popup && (await longListOf(snapshot.element, popup.box));
  if (!long) return snapshot;
  const name = await (await snapshot.tree.afresh(long.list).selected())?.name();
  return name ? { ...snapshot, target: { ...snapshot.target, name } } : undefined;
}

/** A list may move the dragged thing under the pointer before the drop. The container that it has come to is then meant. */
export async function placeOfDrop(
  under: Promise<ElementSnapshot | undefined>,
  dragged?: Promise<ElementSnapshot | undefined>,
): Promise<ElementSnapshot | undefined> {
  const [end, start] = await Promise.all([under, dragged]);
  if (
    !end?.target.name ||
    !end.target.ancestors?.some(({ role }) => role === 'document web') ||
    end.target.name !== start?.target.name
  )
    return end;
  const container = async () => {
    for (const above of await end.element.ancestors()) {
      if (CONTAINERS.has(await above.role()) && (await identityOf(above)).label && !(await above.words()))
        return snapshotOf(end.tree, above);
    }
    return end;
  };
  return valueIfPresent(await observe(container()));
}

/** A field that is first seen after a press in a page's table may be the editor which that press has made. */
export async function cellOfEditor(late: ElementSnapshot | undefined): Promise<ElementSnapshot | undefined> {
  const at = late?.target.ancestors?.findIndex(({ role }) => role === 'table cell') ?? -1;
  if (!late?.target.column || !FIELDS.has(late.target.role ?? '') || at < 0) return late;
  const cell = (await late.element.ancestors())[at];
  return (cell && valueIfPresent(await observe(snapshotOf(late.tree, cell)))) ?? late;
}
