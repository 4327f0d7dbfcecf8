// What is true of an element that will let it be found again.

import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { toggleDrawnBy, toggleLabelledBy } from '../desktop/tree/drawn-toggle.ts';
import { cellIn, cellOf } from '../desktop/tree/grid.ts';
import { BUTTONS, CONTAINERS, FIELDS, ITEMS, PROSE, TOPS } from '../desktop/tree/roles.ts';
import { tidy } from '../text/compare.ts';
import { textHolderOf } from './caret.ts';
import { headerOver } from './cell.ts';

import { labelOf, ownWordsOf } from './context.ts';
import { questionOf } from './question.ts';
import { arrowOf } from './scroll-arrow.ts';

const PARTS = new Set(['static', 'label', 'image', 'icon', 'filler', 'panel', 'section', 'unknown']);
/** Their names are their content or their title, which change. */
export const NAMELESS = new Set([
  ...TOPS,
  'terminal',
  'status bar',
  'scroll pane',
  'viewport',
  'document frame',
  'document text',
  'document spreadsheet',
]);
const LABELLED = new Set([
  ...FIELDS,
  ...PROSE,
  ...CONTAINERS,
  'combo box',
  'check box',
  'radio button',
  'switch',
  'toggle button',
  'slider',
  'push button',
]);
const MOST_SIBLINGS = 12;
export const LONGEST_NAME = 500;

/** A page may give the few words of a thing a fuller name, as a calendar does for the number of a day. */
const isNamedWrapper = async (element: Element): Promise<boolean> =>
  (await element.role()) === 'section' && (await element.name()) !== '' && (await element.children()).length === 1;

/** The control that a hit belongs to: a button rather than the words on it, a cell's text rather than its icon. */
export async function controlAt(hit: Element): Promise<Element> {
  const cell = await cellOf(hit);
  if (cell) return (await cellIn(cell.grid, cell.row, cell.column))?.element ?? hit;
  for (const part of [hit, ...(await hit.ancestors()).slice(0, 2)]) {
    // A link in a label is a control of its own.
    if (BUTTONS.has(await part.role()) || FIELDS.has(await part.role())) break;
    const toggle = (await toggleDrawnBy(part)) ?? (await toggleLabelledBy(part));
    if (toggle) return toggle;
  }
  const holder = await textHolderOf(hit);
  if (holder !== hit) return holder;
  let element = hit;
  for (const parent of (await hit.ancestors()).slice(0, 6)) {
    const [role, above] = await Promise.all([element.role(), parent.role()]);
    const isList =
      role.includes('list') || (role.includes('menu') && !(role === 'menu' && hit.quirks.closedListIsMenu));
    const inCombo = above === 'combo box' && !FIELDS.has(role) && !isList;
    const isPart =
      PARTS.has(role) &&
      ((BUTTONS.has(above) && (above !== 'page tab' || hit.quirks.tabsHoldTheirCaption)) ||
        FIELDS.has(above) ||
        above === 'slider' ||
        (role === 'static' && (above === 'table cell' || (await isNamedWrapper(parent)))));
    const isArrow = above === 'spin button' && (role === 'push button' || role === 'text');
    const isInItem = !hit.quirks.showsWebPages && PARTS.has(role) && ITEMS.has(above) && (await parent.words()) !== '';
    if (inCombo || isPart || isArrow || isInItem) return controlAt(parent);
    if (!PARTS.has(role) && !(role === 'toggle button' && above === 'filler')) break;
    if (role === 'toggle button' && (await (await parent.parent())?.role()) !== 'combo box') break;
    element = parent;
  }
  return hit;
}

const isIconLike = (role: string): boolean =>
  ['section', 'image', 'push button', 'link', 'toggle button'].includes(role);

/** The pointer is on the element, so a class that tells of its state would not be there next time. Nor would a generated one. */
const lastingClasses = (classes = ''): string | undefined =>
  classes
    .split(' ')
    .filter(
      (it) =>
        it && !/^is-|hover|active|focus|select|open|checked|expanded|collapsed|blank|empty|\d.*[a-z]|[a-z]\d/i.test(it),
    )
    .join(' ') || undefined;

/** Its role, name and label, and where it hangs in the tree. */
export async function identityOf(element: Element): Promise<Target> {
  const [role, words, states, ancestors] = await Promise.all([
    element.role(),
    ownWordsOf(element),
    element.states(),
    element.ancestors(),
  ]);
  const [line, cell] = await Promise.all([
    Promise.all(
      ancestors.map(async (it) => ({ role: await it.role(), name: (await it.name()).slice(0, 80) || undefined })),
    ),
    role === 'table cell' ? cellOf(element) : undefined,
  ]);
  const inPage = line.some((it) => it.role === 'document web');
  const attributes = inPage ? await element.attributes() : {};
  // A combo box is named after its current value outside web pages, and in some pages too.
  const namedByValue =
    role === 'combo box' && (!inPage || (words !== '' && words === tidy((await element.text()) ?? '')));
  const inCell = line.slice(0, 3).some((it) => it.role === 'table cell');
  const column = inPage && inCell && FIELDS.has(role) && !words ? await headerOver(element) : undefined;
  const wantsLabel =
    !cell &&
    !column &&
    // What stands left of a row's icon or of a scroll bar's arrow is data, which changes.
    !(role === 'push button' && (inCell || line[0]?.role === 'scroll bar')) &&
    // What stands above a row is another row.
    !(role === 'list item' && !words) &&
    LABELLED.has(role) &&
    !(FIELDS.has(role) && states.multiLine && !inPage) &&
    (!words || namedByValue || PROSE.has(role));
  const beside = wantsLabel ? await labelOf(element) : undefined;
  // The colon between a key and its value is the same in every row.
  const label = beside && !/^[\s:=|·–—-]+$/.test(beside) ? beside : undefined;
  const name =
    NAMELESS.has(role) || (namedByValue && label) || words.length > LONGEST_NAME ? undefined : words || undefined;
  return {
    role,
    name,
    label,
    column,
    arrow: line[0]?.role === 'scroll bar' && !name ? await arrowOf(element) : undefined,
    question: role === 'push button' || FIELDS.has(role) ? await questionOf(element) : undefined,
    ancestors: line.slice(0, 100),
    cell: cell && { row: cell.row, column: cell.column },
    dom: attributes.tag
      ? {
          tag: attributes.tag,
          id: attributes.id,
          name: attributes['html-input-name'],
          type: attributes['text-input-type'],
          class: name || label || !isIconLike(role) ? undefined : lastingClasses(attributes.class),
        }
      : undefined,
    oneLine: FIELDS.has(role) && (states.singleLine || states.multiLine) ? states.singleLine : undefined,
  };
}

export async function siblingsOf(element: Element): Promise<Target[]> {
  const siblings = ((await (await element.parent())?.children()) ?? [])
    .filter((it) => it !== element)
    .slice(0, MOST_SIBLINGS);
  return Promise.all(siblings.map(async (it) => ({ role: await it.role(), name: (await it.name()) || undefined })));
}
