// Two tables with the same columns, such as "Available" and "Chosen", may show the same row. Their titles tell them apart.

import { isDeepStrictEqual } from 'node:util';
import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { CONTAINERS, TABLES } from '../desktop/tree/roles.ts';
import { asTable } from '../desktop/tree/table.ts';
import { walk } from '../desktop/tree/walk.ts';
import { sameCaption, tidy } from '../text/compare.ts';

/** A title may end in the count of its rows, as "Chosen (3)" does. */
const withoutCount = (title: string): string => tidy(title.replace(/\(\d+\)$/, ''));

/** The names of the tables and groups that an element is or lies in, the innermost first. */
async function titlesOf(element: Element): Promise<string[]> {
  const line = [element, ...(await element.ancestors())];
  const titles = line.map(async (it) => {
    const role = await it.role();
    return TABLES.has(role) || CONTAINERS.has(role) ? it.name() : '';
  });
  return (await Promise.all(titles)).filter(Boolean);
}

async function tableAround(element: Element): Promise<Element | undefined> {
  for (const above of await element.ancestors()) if (TABLES.has(await above.role())) return above;
  return undefined;
}

const headersIn = async (element: Element): Promise<string[]> => (await (await asTable(element))?.headers()) ?? [];

/** The window's tables that have the same columns as this one, itself included, in the order of the tree. */
async function tablesLike(own: Element): Promise<Element[]> {
  const [headers, ancestors] = await Promise.all([headersIn(own), own.ancestors()]);
  const alike: Element[] = [];
  for (const table of headers.some(Boolean) ? await walk(ancestors.slice(-1), { roles: TABLES }) : [])
    if (table.id === own.id || isDeepStrictEqual(await headersIn(table), headers)) alike.push(table);
  return alike;
}

/** A closing number that is not the count of its rows, such as a year, belongs to the title. */
async function lastingTitlesOf(table: Element): Promise<string[]> {
  const count = `(${await (await asTable(table))?.rowCount()})`;
  return (await titlesOf(table)).map((it) => (it.endsWith(count) ? withoutCount(it) : it));
}

/** What sets a table apart, if the window has another with the same columns. */
async function distinctionOf(own: Element | undefined): Promise<Pick<Target, 'table' | 'tableOfTwo'> | undefined> {
  const tables = own ? await tablesLike(own) : [];
  if (!own || tables.length < 2) return undefined;
  const ofTwins = (await Promise.all(tables.filter(({ id }) => id !== own.id).map(lastingTitlesOf))).flat();
  const table = (await lastingTitlesOf(own)).find((it) => it && !ofTwins.includes(it));
  if (table) return { table };
  const tableOfTwo = (['first', 'second'] as const)[tables.findIndex(({ id }) => id === own.id)];
  return tables.length === 2 ? { tableOfTwo } : undefined;
}

export const amongTwinTables = async (element: Element): ReturnType<typeof distinctionOf> =>
  distinctionOf(await tableAround(element));

export async function isInTable(element: Element, { table, tableOfTwo }: Target): Promise<boolean> {
  if (table !== undefined)
    return (await titlesOf(element)).some((it) => sameCaption(it, table) || sameCaption(withoutCount(it), table));
  if (!tableOfTwo) return true;
  const own = TABLES.has(await element.role()) ? element : await tableAround(element);
  return (await distinctionOf(own))?.tableOfTwo === tableOfTwo;
}
