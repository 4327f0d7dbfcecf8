// What sets an element apart from its twins. The replay's own matcher proves that it does.

import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { shownChoicesAmong } from '../desktop/tree/drawn-field.ts';
import { BUTTONS, FIELDS, ITEMS, MENU_ITEMS, PROSE } from '../desktop/tree/roles.ts';
import { describeCell, headerOver, isKnownByRow } from './cell.ts';
import { groupOf, placeholderOf, wordsInNamelessRow } from './context.ts';
import { LONGEST_NAME, NAMELESS } from './evidence.ts';
import { matchTarget, recordedPath, twinsOf } from './match.ts';
import { orderOf } from './order.ts';
import { keyColumns } from './row-key.ts';
import { isInSheet } from './target.ts';
import { amongTwinTables } from './twin-tables.ts';
import { wordsOnlyOver } from './under.ts';

const MOST_TWINS = 60;

export interface Surroundings {
  /** What to change in the element's target. */
  target?: Target;
  /** All the words of its row or group. */
  row?: string[];
  /** Those of them that the rows of all its twins have too. */
  shared?: string[];
  /** The heading over a button that has no twin. It may be that of a card which happens to be the only one. */
  heading?: string;
  /** The element went away before its surroundings were read. */
  unread?: boolean;
  /** The target also fits other elements, or does not lead back to this one. */
  unproved?: boolean;
}

/** On a busy machine an option is read after its press, when its list shows the same words as its choice. */
async function rivalsAmong(frame: Element, element: Element, alike: Element[]): Promise<Element[]> {
  const others = alike.filter((it) => it !== element).slice(0, MOST_TWINS);
  const isText = others.length > 0 && PROSE.has(await element.role());
  const shown = isText ? await shownChoicesAmong(frame, [element, ...others]) : [];
  return shown.includes(element) ? others : others.filter((it) => !shown.includes(it));
}

/** One in a row always gets words, for it may have twins tomorrow. */
async function wordsAround(frame: Element, element: Element, target: Target): Promise<Surroundings> {
  const role = target.role ?? '';
  const twins = await rivalsAmong(frame, element, await twinsOf([frame], target, recordedPath(target)));
  const actsOnRow = (BUTTONS.has(role) || FIELDS.has(role) || !target.name) && !(ITEMS.has(role) && target.name);
  if (!twins.length && !actsOnRow) return {};
  const { words, isRow, heading } = await groupOf(element, twins);
  const isTelling = (it: string) => it !== target.name && it !== target.label && it.length <= LONGEST_NAME;
  const row = [...new Set(words)].filter(isTelling);
  // A link is a name in its own right, and a labelled field in a layout table needs no more than its label.
  if (!row.length || (!twins.length && (!isRow || role === 'link' || target.label)))
    return { row, heading: role === 'push button' && !target.question ? heading : undefined };

  const groups = await Promise.all(
    twins.map(async (it) => [...new Set((await groupOf(it, [element, ...twins])).words)].filter(isTelling)),
  );
  // Words cannot tell it from a twin in its own row, and twins in one other row would make every word look shared.
  const rivals = [...new Map(groups.map((it) => [it.join(), it])).values()].filter((it) => it.join() !== row.join());
  const near = keyColumns(row, rivals).map((it) => row[it] ?? '');
  for (const phrase of row) {
    const fitting = rivals.filter((rival) => near.every((it) => rival.includes(it)));
    if (fitting.some((rival) => !rival.includes(phrase))) near.push(phrase);
  }
  const shared = row.filter((phrase) => rivals.length && rivals.every((it) => it.includes(phrase)));
  return { target: { near: near.slice(0, 20) }, row, shared: shared.length ? shared : undefined };
}

export async function surroundingsOf(frame: Element, element: Element, target: Target): Promise<Surroundings> {
  const table = isInSheet(target) ? undefined : await amongTwinTables(element);
  const found = await surroundingsInTable(frame, element, { ...target, ...table });
  return table ? { ...found, target: { ...found.target, ...table } } : found;
}

async function surroundingsInTable(frame: Element, element: Element, target: Target): Promise<Surroundings> {
  const role = target.role ?? '';
  if (MENU_ITEMS.has(role) || NAMELESS.has(role)) return {};
  const cell = role === 'table cell' ? await describeCell(element) : undefined;
  if (isInSheet(target) || (cell && isKnownByRow({ ...target, ...cell.target }))) return cell ?? {};
  const found = { ...cell, ...(await wordsAround(frame, element, target)) };
  const others = async (more?: Target) => {
    const { fitting } = await matchTarget([frame], { ...target, ...found.target, ...more });
    return fitting.includes(element) ? rivalsAmong(frame, element, fitting) : undefined;
  };
  const rivals = await others();
  // An element of a popup may not hang under the window at all.
  if (!rivals?.length) return found;
  const column = await headerOver(element);
  if (column && (await others({ column }))?.length === 0) return { ...found, target: { ...found.target, column } };
  const withMore = (more: Target): Surroundings => ({ ...found, target: { ...found.target, ...more } });
  const placeholder = FIELDS.has(role) && !target.name ? await placeholderOf(element) : undefined;
  if (placeholder && (await others({ placeholder }))?.length === 0) return withMore({ placeholder });
  const order = async () => orderOf(element, (await matchTarget([frame], { ...target, ...found.target })).fitting);
  // Icons that stand in one line have borrowed the same label.
  const isIcon = !target.name && (role === 'push button' || role === 'toggle button');
  // Twins with the same words differ in their pictures only by their state, such as being disabled.
  if (target.name || (target.label && !isIcon) || (await wordsInNamelessRow(element)).length) {
    const place = await order();
    return place ? withMore({ order: place }) : { ...found, unproved: true };
  }
  if (FIELDS.has(role) || role === 'slider') {
    if ((await others({ wordless: true }))?.length === 0) return withMore({ wordless: true });
    const under = await wordsOnlyOver(frame, element, rivals);
    if (under) return withMore({ under });
    // The picture of a pane of text is its content, which its twin may show next time.
    if (target.oneLine === false) return { ...withMore({ byPicture: false }), unproved: true };
  }
  // Two icons of a toolbar differ in nothing but their pictures, and either may be gone next time.
  return withMore({ byPicture: true, order: await order() });
}
