// What a list or a drop-down list has chosen, as arrow keys leave it.
import type { Element } from '../ports/accessibility.ts';
import { cellOf, isSheet, rowWords } from './grid.ts';
import { FIELDS, ITEMS, MENU_ITEMS } from './roles.ts';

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
