// The lines of text that a window shows to be read, as opposed to those in its fields and on its controls.

import type { ShownLine } from '@reprise/schema';
import { tidy } from '../../text/compare.ts';
import type { Element, Tree } from '../ports/accessibility.ts';
import { pageIn } from './content.ts';
import { BUTTONS, ITEMS, PROSE, ROWS } from './roles.ts';
import { rolesAbove, walk } from './walk.ts';

export interface TextLine {
  element: Element;
  text: string;
}

const LINES = new Set([
  ...PROSE,
  'notification',
  'log',
  'form',
  'landmark',
  'article',
  'dialog',
  'block quote',
  'footer',
]);
/** In a page, the words of a `static` are also in its parent. Cells are data, and there may be thousands. */
const PAGE_LINES = [...LINES].filter((role) => role !== 'static' && !/cell|header/.test(role));
const ANNOUNCING = new Set(['alert', 'notification', 'info bar', 'log']);
const LONGEST_LINE = 300;
const EMBEDDED = '\ufffc';

/** The text of a page's element, with the words of its links in their places. */
async function ownText(element: Element): Promise<string> {
  const text = (await element.text(LONGEST_LINE + 1)) ?? '';
  if (text.length > LONGEST_LINE || !tidy(text) || (await element.states()).editable) return '';
  if (!text.includes(EMBEDDED)) return tidy(text);
  const children = await element.children();
  const roles = await Promise.all(children.map((it) => it.role()));
  const embedded = children.filter((_, i) => roles[i] !== 'static');
  const words = await Promise.all(embedded.map(async (it) => ((await it.role()) === 'link' ? it.name() : ' ')));
  return tidy(text.replaceAll(EMBEDDED, () => words.shift() ?? ''));
}

async function nativeText(element: Element): Promise<string> {
  const above = await Promise.all((await element.ancestors()).slice(0, 3).map((it) => it.role()));
  const isOnControl = above.some((role) => role !== 'page tab' && BUTTONS.has(role));
  return isOnControl || !PROSE.has(await element.role()) ? '' : element.words();
}

export interface LineLimits {
  /** Announcements are read, and only so many other lines. */
  most?: number;
  /** The cells of a page's tables are read too, unless there are more than this. */
  mostCells?: number;
}

/** The lines at and under an element, in reading order. Cells come last. */
export async function linesUnder(
  root: Element,
  { most = Number.POSITIVE_INFINITY, mostCells = 0 }: LineLimits = {},
): Promise<TextLine[]> {
  const inPage = root.quirks.showsWebPages && [await root.role(), ...(await rolesAbove(root))].includes('document web');
  const search = async (roles: string[]) => (inPage && (await root.search(roles, 'visible'))) || [];
  const all = inPage ? [root, ...(await search(PAGE_LINES))] : await walk([root], { roles: LINES });
  const news = all.length > most ? await search([...ANNOUNCING, 'status bar']) : [];
  const cells = mostCells ? await search(['table cell']) : [];
  const elements = [...new Set([...all.slice(0, most), ...news, ...(cells.length > mostCells ? [] : cells)])];
  const texts = await Promise.all(elements.map(inPage ? ownText : nativeText));
  return elements.map((element, i) => ({ element, text: texts[i] ?? '' })).filter(({ text }) => text);
}

/** The lines of a window. Of a browser only the page counts. */
export const linesOf = async (tree: Tree, limits?: LineLimits): Promise<TextLine[]> =>
  linesUnder((await pageIn(tree)) ?? tree.frame, limits);

export async function kindOfLine({ element }: TextLine): Promise<ShownLine['kind']> {
  // The window itself is left out, since every message box has the role of an alert.
  const roles = [await element.role(), ...(await rolesAbove(element)).slice(0, -1)];
  const inPage = roles.includes('document web');
  if (inPage && roles[0] === 'table cell') return 'cell';
  const live = inPage && /polite|assertive/.test((await element.attributes())['container-live'] ?? '');
  if (live || roles.some((role) => ANNOUNCING.has(role) || (inPage && role === 'status bar'))) return 'announcement';
  if (roles.some((role) => ROWS.has(role) || ITEMS.has(role) || role === 'status bar' || role === 'tool tip'))
    return 'data';
  return roles[0] === 'heading' ? 'heading' : 'plain';
}
