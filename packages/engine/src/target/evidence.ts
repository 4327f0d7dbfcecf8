// What is true of an element that will let it be found again.
import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { cellIn, cellOf, isSheet } from '../desktop/tree/grid.ts';
import { BUTTONS, FIELDS, ITEMS, MENU_ITEMS, PROSE, TOPS } from '../desktop/tree/roles.ts';

import { groupOf, labelOf } from './context.ts';
import { recordedPath, twinsOf } from './match.ts';
import { questionOf } from './question.ts';

const PARTS = new Set(['static', 'label', 'image', 'icon', 'filler', 'panel', 'section', 'unknown']);
/** Their names are their content or their title, which change. */
const NAMELESS = new Set([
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
  'combo box',
  'check box',
  'radio button',
  'switch',
  'toggle button',
  'slider',
  'push button',
]);
const MOST_TWINS = 60;
const MOST_SIBLINGS = 12;
const LONGEST_NAME = 500;

/** The control that a hit belongs to: a button rather than the words on it, a cell's text rather than its icon. */
export async function controlAt(hit: Element): Promise<Element> {
  const cell = await cellOf(hit);
  if (cell) return (await cellIn(cell.grid, cell.row, cell.column))?.element ?? hit;
  let element = hit;
  for (const parent of (await hit.ancestors()).slice(0, 5)) {
    const [role, above] = await Promise.all([element.role(), parent.role()]);
    const isList =
      role.includes('list') || (role.includes('menu') && !(role === 'menu' && hit.quirks.closedListIsMenu));
    const inCombo = above === 'combo box' && !FIELDS.has(role) && !isList;
    const isPart =
      PARTS.has(role) &&
      ((BUTTONS.has(above) && (above !== 'page tab' || hit.quirks.tabsHoldTheirCaption)) || FIELDS.has(above));
    if (inCombo || isPart) return controlAt(parent);
    if (!PARTS.has(role) && !(role === 'toggle button' && above === 'filler')) break;
    if (role === 'toggle button' && (await (await parent.parent())?.role()) !== 'combo box') break;
    element = parent;
  }
  return hit;
}

/** Its role, name and label, and where it hangs in the tree. */
export async function identityOf(element: Element): Promise<Target> {
  const [role, words, states, ancestors] = await Promise.all([
    element.role(),
    element.words(),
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
  // Outside web pages, a combo box is named after its current value.
  const namedByValue = role === 'combo box' && !inPage;
  const wantsLabel =
    !cell &&
    LABELLED.has(role) &&
    !(FIELDS.has(role) && states.multiLine && !inPage) &&
    (!words || namedByValue || PROSE.has(role));
  const label = wantsLabel ? await labelOf(element) : undefined;
  const name =
    NAMELESS.has(role) || (namedByValue && label) || words.length > LONGEST_NAME ? undefined : words || undefined;
  return {
    role,
    name,
    label,
    question: role === 'push button' ? await questionOf(element) : undefined,
    ancestors: line.slice(0, 100),
    cell: cell && { row: cell.row, column: cell.column },
    dom: attributes.tag
      ? {
          tag: attributes.tag,
          id: attributes.id,
          name: attributes['html-input-name'],
          type: attributes['text-input-type'],
        }
      : undefined,
    oneLine: FIELDS.has(role) && (states.singleLine || states.multiLine) ? states.singleLine : undefined,
  };
}

export interface Surroundings {
  near?: string[];
  row?: string[];
  /** The element went away before its surroundings were read. */
  unread?: boolean;
}

/** The words that set an element apart from its twins. One in a row always gets some, for it may have twins tomorrow. */
export async function surroundingsOf(frame: Element, element: Element, target: Target): Promise<Surroundings> {
  const role = target.role ?? '';
  const cell = target.cell && (await cellOf(element));
  if (MENU_ITEMS.has(role) || NAMELESS.has(role) || (cell && (await isSheet(cell.grid)))) return {};
  const all = await twinsOf([frame], target, recordedPath(target));
  const twins = all.filter((it) => it !== element).slice(0, MOST_TWINS);
  const actsOnRow = (BUTTONS.has(role) || FIELDS.has(role) || !target.name) && !(ITEMS.has(role) && target.name);
  if (!twins.length && !actsOnRow) return {};
  const { words, isRow } = await groupOf(element, twins);
  const row = [...new Set(words)].filter(
    (it) => it !== target.name && it !== target.label && it.length <= LONGEST_NAME,
  );
  // A link is a name in its own right, and a labelled field in a layout table needs no more than its label.
  if (!row.length || (!twins.length && (!isRow || role === 'link' || target.label))) return { row };

  const ranked = row.toSorted((a, b) => Number(/\p{L}{2}/u.test(b)) - Number(/\p{L}{2}/u.test(a)));
  let rivals = await Promise.all(twins.map(async (it) => (await groupOf(it, [element, ...twins])).words));
  const near: string[] = [];
  for (const phrase of ranked) {
    const left = rivals.filter((rival) => rival.includes(phrase));
    if (!near.length || left.length < rivals.length) near.push(phrase);
    rivals = left;
  }
  return { near: near.slice(0, 20), row };
}

export async function siblingsOf(element: Element): Promise<Target[]> {
  const siblings = ((await (await element.parent())?.children()) ?? [])
    .filter((it) => it !== element)
    .slice(0, MOST_SIBLINGS);
  return Promise.all(siblings.map(async (it) => ({ role: await it.role(), name: (await it.name()) || undefined })));
}
