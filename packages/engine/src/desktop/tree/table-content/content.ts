// All the words of a table, for `read`.
import type { Element } from '../../ports/accessibility.ts';
import { isSheet } from '../grid.ts';
import { gridContent, gridHeaders } from './grid.ts';
import { pageContent, pageHeaders } from './page.ts';
import { sheetContent, sheetHeaders } from './sheet.ts';
import type { TableContent } from './types.ts';

export type { ShownRow, TableContent } from './types.ts';

async function readerOf(table: Element) {
  if (!(await table.isGrid())) return { content: pageContent, headers: pageHeaders };
  return (await isSheet(table))
    ? { content: sheetContent, headers: sheetHeaders }
    : { content: gridContent, headers: gridHeaders };
}

export const contentOf = async (table: Element): Promise<TableContent> => (await readerOf(table)).content(table);

export const headersOfTable = async (table: Element): Promise<string[]> => (await readerOf(table)).headers(table);
