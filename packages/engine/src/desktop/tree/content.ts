// The element that holds a window's content.
import { area } from '../../geometry.ts';
import type { Element, Tree } from '../ports/accessibility.ts';
import { walk } from './walk.ts';

/** The terminal widget that is on show. */
export async function terminalIn(tree: Tree): Promise<Element | undefined> {
  const last = tree.lastFocused();
  if (
    last &&
    (await last.role()) === 'terminal' &&
    (await last.states()).showing &&
    (await last.ancestors()).includes(tree.frame)
  )
    return last;
  return (await walk([tree.frame], { roles: new Set(['terminal']) }))[0];
}

/** The page that a browser window shows. */
export async function pageIn(tree: Tree): Promise<Element | undefined> {
  if (!tree.quirks.showsWebPages) return undefined;
  const areaOf = async (page: Element) => area((await page.box()) ?? { x: 0, y: 0, width: 0, height: 0 });
  // A search for all pages goes through every element of each, which takes long in a large one.
  const [first] = (await tree.frame.search(['document web'], 'showing', 1)) ?? [];
  if (!first || (await areaOf(first)) > area(tree.window.box) / 2) return first;
  const pages = (await tree.frame.search(['document web'], 'showing')) ?? [];
  const areas = await Promise.all(pages.map(areaOf));
  return pages[areas.indexOf(Math.max(...areas))];
}

/** The showing elements of these roles in a browser's window, apart from those in its page. */
export async function searchAroundPage(tree: Tree, roles: string[]): Promise<Element[]> {
  const page = await pageIn(tree);
  const line = page ? [page, ...(await page.ancestors())] : [];
  if (!line.includes(tree.frame)) return (await tree.frame.search(roles, 'showing')) ?? [];
  const holders = line.slice(1, line.indexOf(tree.frame) + 1);
  const parts = (await Promise.all(holders.map((it) => it.children()))).flat().filter((it) => !line.includes(it));
  const found = await Promise.all(
    parts.map(async (part) => {
      const [role, inside] = await Promise.all([part.role(), part.search(roles, 'showing')]);
      return [...(roles.includes(role) && (await part.states()).showing ? [part] : []), ...(inside ?? [])];
    }),
  );
  return found.flat();
}
