// What a list or a drop-down list has chosen, as arrow keys leave it.

import type { ElementState } from '@reprise/schema';
import type { Element } from '../ports/accessibility.ts';
import { cellOf, isSheet, rowWords } from './grid.ts';
import { FIELDS, ITEMS, MENU_ITEMS } from './roles.ts';
import { asTable } from './table.ts';

export async function optionOf(comboBox: Element): Promise<Element | undefined> {
  return (await comboBox.selected()) ?? (await comboBox.children())[0]?.selected();
}

/** The words of the row that has the focus, or of the option in the closed drop-down list that has it. */
export async function chosenAt(focus: Element): Promise<string | undefined> {
  const cell = await cellOf(focus);
  if (cell) return (await isSheet(cell.grid)) ? undefined : (await focus.name()) || (await rowWords(cell))[0];
  const role = await focus.role();
  if (ITEMS.has(role)) return (await focus.words()) || undefined;
  // In an open list the keys choose nothing yet, and in a list's field they may move the caret.
  if (MENU_ITEMS.has(role) || FIELDS.has(role) || (await focus.states()).editable) return undefined;
  // GTK gives the focus to a button inside the box.
  for (const element of [focus, ...(await focus.ancestors()).slice(0, 2)]) {
    if ((await element.role()) === 'combo box') return (await (await optionOf(element))?.words()) || undefined;
  }
  return undefined;
}

const MOST_SELECTED = 1000;
const TICK_COLUMNS = 3;

/** The words of every selected row in the list that an element is, or lies in. */
export async function selectedRowsAt(element: Element): Promise<string[] | undefined> {
  const grid = (await element.isGrid()) ? element : (await cellOf(element))?.grid;
  const table = grid && (await asTable(grid));
  if (grid && table) {
    const rows = table.isSheet ? undefined : (await grid.selectedRows()).slice(0, MOST_SELECTED);
    return (
      rows &&
      Promise.all(
        rows.map(async (row) => (await table.row(row)).find((words) => /\p{L}/u.test(words)) ?? table.words(row, 0)),
      )
    );
  }
  const list = ITEMS.has(await element.role()) ? await element.parent() : element;
  if (!list || !['list', 'list box', 'tree'].includes(await list.role())) return undefined;
  const items = (await list.children()).slice(0, MOST_SELECTED);
  const words = await Promise.all(items.map(async (it) => ((await it.states()).selected ? it.words() : [])));
  return words.flat();
}

/** Space anywhere in a checklist's row works the tick box at its start, so that box's state is the row's. */
export async function stateWithRowTick(element: Element): Promise<Required<ElementState> | undefined> {
  const [state, cell] = await Promise.all([element.state(), cellOf(element)]);
  if (!state || !cell || state.checked) return state;
  const boxes = Array.from({ length: TICK_COLUMNS }, (_, column) => cell.grid.cellAt(cell.row, column));
  const ticks = await Promise.all(boxes.map(async (it) => (await (await it)?.states())?.checked));
  return { ...state, checked: ticks.some(Boolean) };
}
