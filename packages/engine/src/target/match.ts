// Which elements of a tree are the target, by identity alone.

import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { cellIn, findCells, headersOf, isSheet, parseCellAddress } from '../desktop/tree/grid.ts';
import { isOnHiddenPage } from '../desktop/tree/hidden-pages.ts';
import { BUTTONS, CONTAINERS, FIELDS, familyOf, ITEMS, MENU_ITEMS, TABLES } from '../desktop/tree/roles.ts';
import { asTable } from '../desktop/tree/table.ts';
import { rolesAbove, walk } from '../desktop/tree/walk.ts';
import { sameCaption, sameNeighbour, sameWords, tidy } from '../text/compare.ts';
import { cellsByRow, isInColumn, isKnownByRow, onlyMentionsRow } from './cell.ts';
import { groupOf, labelOf, ownWordsOf, placeholderOf } from './context.ts';
import { twinInOrder } from './order.ts';
import { isOnOtherPage } from './pages.ts';
import { arrowOf } from './scroll-arrow.ts';
import { nearOf, roleOf } from './target.ts';
import { isInTable } from './twin-tables.ts';
import { twinsUnder } from './under.ts';

async function where<T>(items: T[], test: (item: T) => Promise<unknown>): Promise<T[]> {
  const verdicts = await Promise.all(items.map(test));
  return items.filter((_, i) => verdicts[i]);
}

/** Those that pass the test, if any does; else all. */
async function preferring<T>(items: T[], test: (item: T) => Promise<unknown>): Promise<T[]> {
  const better = items.length > 1 ? await where(items, test) : [];
  return better.length ? better : items;
}

/** The name of a file or row must be exact. A control's may differ in letter case and closing marks. */
async function isCalled(element: Element, name: string): Promise<boolean> {
  const [words, role] = await Promise.all([element.words(), element.role()]);
  // An older task has the name as the toolkit gave it.
  if (words && words === element.quirks.correctName?.(name)) return true;
  if (role === 'section' && name && name === (await element.name())) return true;
  return sameWords(words, name) || ((BUTTONS.has(role) || FIELDS.has(role)) && sameCaption(words, name));
}

const hasLabel = async (element: Element, label: string): Promise<boolean> =>
  sameCaption((await labelOf(element)) ?? '', label);

/** Whether the element has the target's role and its name or label. */
export async function hasIdentity(element: Element, target: Target): Promise<boolean> {
  const role = await element.role();
  const wanted = roleOf(target);
  if (wanted && !familyOf(wanted).has(role)) return false;
  const classes = target.dom?.class?.split(' ') ?? [];
  const own = classes.length ? ((await element.attributes()).class ?? '').split(' ') : [];
  if (classes.some((it) => !own.includes(it))) return false;
  // Enter starts a new line in the one and submits the other.
  if (target.oneLine !== undefined && (await element.states())[target.oneLine ? 'multiLine' : 'singleLine'])
    return false;
  // A container is called after its heading. The cards under that heading have it as their label too.
  if (CONTAINERS.has(wanted) && target.name === undefined && !target.byLabel && (await element.words())) return false;
  // The "Edit" beside a nameless icon has the same row and the same label.
  if (wanted === 'push button' && target.ancestors && target.name === undefined && (await element.name())) return false;
  // The window's only other nameless button must not stand in for the arrow of a scroll bar that has gone.
  if (target.ancestors?.[0]?.role === 'scroll bar' && (await rolesAbove(element))[0] !== 'scroll bar') return false;
  if (target.arrow && (await arrowOf(element)) !== target.arrow) return false;
  if (target.placeholder && (await placeholderOf(element)) !== target.placeholder) return false;
  if (target.wordless && ((await ownWordsOf(element)) || (await labelOf(element)))) return false;
  if (target.name !== undefined && !target.byLabel) {
    if (await isCalled(element, target.name)) return true;
    // A person calls a nameless field after its label.
    const labelled = !target.ancestors && (FIELDS.has(role) || role === 'combo box' || !(await element.words()));
    return wanted !== '' && labelled && hasLabel(element, target.name);
  }
  return (
    target.label === undefined ||
    (await hasLabel(element, target.label)) ||
    (!target.byLabel && isCalled(element, target.label))
  );
}

async function cellsOf(grid: Element, target: Target): Promise<Element[]> {
  const [role, name, column] = [roleOf(target), target.name && tidy(target.name), target.cell?.column];
  if (role?.includes('column header')) return headersOf(grid);
  if (role && !ITEMS.has(role)) return [];
  if (await isSheet(grid)) {
    const place = parseCellAddress(name ?? '');
    const cell = place && (await cellIn(grid, place.row, place.column));
    return cell ? [cell.element] : [];
  }
  return name ? (await findCells(grid, name, column)).map((it) => it.element) : [];
}

/** All that have the target's role and name or label, whatever their row. With `path`, only where it was recorded. */
export async function twinsOf(roots: Element[], target: Target, path?: string[]): Promise<Element[]> {
  const role = roleOf(target);
  const roles = role ? familyOf(role) : undefined;
  const met = await walk(roots, { roles, path, grids: true });
  const inGrids = await Promise.all(met.map(async (it) => ((await it.isGrid()) ? cellsOf(it, target) : [])));
  const alike = await where(
    [...met, ...inGrids.flat()],
    async (it) => (await hasIdentity(it, target)) && !(await isOnOtherPage(it, target)),
  );
  const shown = target.popup ? alike : await preferring(alike, async (it) => !(await isOnHiddenPage(it)));
  // Qt does not say that a field has one line, only that a pane has several. A tall pane lies beside many labels.
  const wasOneLine = FIELDS.has(role) && target.ancestors && target.label && target.oneLine === undefined;
  const fitting = wasOneLine ? await preferring(shown, async (it) => !(await it.states()).multiLine) : shown;
  // A button and the text inside it are one thing.
  const outermost =
    fitting.length < 2 || role
      ? fitting
      : await where(fitting, async (it) => !(await it.ancestors()).some((up) => fitting.includes(up)));
  return preferring(outermost, async (it) =>
    role ? (await it.role()) === role : BUTTONS.has(await it.role()) || FIELDS.has(await it.role()),
  );
}

async function inContext(twins: Element[], target: Target): Promise<Element[]> {
  const near = nearOf(target);
  if (!near.length) return twins;
  return where(twins, async (it) => {
    const { words } = await groupOf(it, twins);
    return near.every((wanted) => words.some((phrase) => sameNeighbour(phrase, wanted)));
  });
}

export async function isInContext(element: Element, target: Target): Promise<boolean> {
  const inOtherColumn = target.column && FIELDS.has(roleOf(target)) && !(await isInColumn(element, target.column));
  const frame = (await element.ancestors()).slice(-1);
  if (await isOnOtherPage(element, target)) return false;
  if (target.under && !(await twinsUnder(frame, target.under, [element])).length) return false;
  return !inOtherColumn && (await isInTable(element, target)) && (await inContext([element], target)).length > 0;
}

export const recordedPath = ({ ancestors, role }: Target): string[] | undefined =>
  ancestors && role ? [...ancestors.map((it) => it.role).reverse(), role] : undefined;

export interface Matches {
  /** Those that fit all the evidence. */
  fitting: Element[];
  twins: Element[];
  /** Several fitted, and the target's `order` has picked one. */
  byOrder?: boolean;
}

export async function matchTarget(roots: Element[], target: Target): Promise<Matches> {
  if (isKnownByRow(target)) {
    const holders = await where(await walk(roots, { roles: TABLES, grids: true }), (it) => isInTable(it, target));
    const tables = await Promise.all(holders.map(asTable));
    const cells = await Promise.all(tables.map((table) => (table ? cellsByRow(table, target) : [])));
    return { fitting: cells.flat(), twins: [] };
  }
  const path = recordedPath(target);
  const inPage = path?.includes('document web');
  let matches: Matches = { fitting: [], twins: [] };
  for (const guide of path ? [path, undefined] : [undefined]) {
    let twins = await twinsOf(roots, target, guide);
    // A page's control is never the browser's own of the same name, nor the other way round.
    if (path && !guide)
      twins = await where(twins, async (it) => (await rolesAbove(it)).includes('document web') === inPage);
    const near = await where(await inContext(twins, target), (it) => isInTable(it, target));
    const fitting = await where(target.under ? await twinsUnder(roots, target.under, near) : near, async (it) =>
      target.column ? isInColumn(it, target.column) : !(await onlyMentionsRow(it, target)),
    );
    matches = { fitting, twins };
    if (matches.fitting.length) break;
  }
  const { name, label, dom } = target;
  let { fitting } = matches;
  if (name !== undefined && !target.byLabel)
    fitting = await preferring(fitting, async (it) => sameWords(await it.words(), name));
  // An app may keep a second set of menus, which is never drawn.
  if (MENU_ITEMS.has(roleOf(target)))
    fitting = await preferring(fitting, async (it) => (await it.box()) && (await it.parent())?.box());
  if (label !== undefined) fitting = await preferring(fitting, (it) => hasLabel(it, label));
  // A control with no name of its own may have borrowed the label of the one before it.
  if (
    label !== undefined &&
    name === undefined &&
    target.ancestors &&
    !target.byLabel &&
    roleOf(target) !== 'combo box'
  )
    fitting = await preferring(fitting, async (it) => !(await ownWordsOf(it)));
  if (dom?.id && !target.near) fitting = await preferring(fitting, async (it) => (await it.attributes()).id === dom.id);
  if (path)
    fitting = await preferring(
      fitting,
      async (it) => (await rolesAbove(it)).join() === path.slice(0, -1).reverse().join(),
    );
  const picked = await twinInOrder(fitting, target);
  return picked ? { ...matches, fitting: [picked], byOrder: true } : { ...matches, fitting };
}
