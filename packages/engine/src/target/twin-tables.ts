// Two tables with the same columns, such as "Available" and "Chosen", may show the same row. Their titles tell them apart.

import { isDeepStrictEqual } from 'node:util';
import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { CONTAINERS, TABLES } from '../desktop/tree/roles.ts';
import { asTable } from '../desktop/tree/table.ts';
import { walk } from '../desktop/tree/walk.ts';
import { sameCaption } from '../text/compare.ts';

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

/** The title that sets the element's table apart, if the window has another with the same columns. */
export async function titleAmongTwinTables(frame: Element, element: Element): Promise<string | undefined> {
  const own = await tableAround(element);
  // A number in a title is most often a count of its rows.
  const titles = own ? (await titlesOf(own)).filter((it) => !/\d/.test(it)) : [];
  const headers = own && titles.length ? await headersIn(own) : [];
  if (!headers.some(Boolean)) return undefined;
  const others = (await walk([frame], { roles: TABLES })).filter((it) => it.id !== own?.id);
  const ofTwins: string[][] = [];
  for (const other of others)
    if (isDeepStrictEqual(await headersIn(other), headers)) ofTwins.push(await titlesOf(other));
  return ofTwins.length ? titles.find((it) => !ofTwins.flat().includes(it)) : undefined;
}

export const isInTable = async (element: Element, { table }: Target): Promise<boolean> =>
  table === undefined || (await titlesOf(element)).some((it) => sameCaption(it, table));
