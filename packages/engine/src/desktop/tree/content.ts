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
  const pages = (await tree.frame.search(['document web'], 'showing')) ?? [];
  const areas = await Promise.all(
    pages.map(async (page) => area((await page.box()) ?? { x: 0, y: 0, width: 0, height: 0 })),
  );
  return pages[areas.indexOf(Math.max(...areas))];
}
