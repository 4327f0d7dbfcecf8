import type { Element } from '../ports/accessibility.ts';
import { SCROLLERS, type States } from './roles.ts';
import { mayShowPage } from './tabs.ts';

export interface Query {
  /** Any role if absent. */
  roles?: ReadonlySet<string>;
  state?: keyof States;
  /** Follow only these roles from a root down; inside a web page, look everywhere. */
  path?: string[];
  /** Also return the grids that are met, whose cells a walk leaves alone. */
  grids?: boolean;
}

const DEEPEST = 80;
const LEAVES = new Set(['separator', 'scroll bar', 'static', 'terminal']);

/**
 * The elements under the roots that are on show or merely scrolled out of sight, in document order.
 * Siblings are asked side by side, and a web page is searched by the browser itself.
 */
export async function walk(roots: Element[], { roles, state, path, grids }: Query = {}): Promise<Element[]> {
  const seen = new Set<Element>();

  async function visit(element: Element, depth: number, scrollable: boolean): Promise<Element[]> {
    if (depth > DEEPEST || seen.has(element)) return [];
    const role = await element.role();
    if (path && role !== path[depth]) return [];
    seen.add(element);
    const leadsToArrow = role === 'scroll bar' && path?.[depth + 1] !== undefined;
    const leaf =
      (LEAVES.has(role) && !leadsToArrow) || (element.quirks.closedMenusClaimShowing && role.endsWith('menu item'));
    if (leaf && roles && !roles.has(role)) return [];
    const states = await element.states();
    const scrolledAway = scrollable && states.visible && !role.includes('menu') && role !== 'document web';
    if (!states.showing && !scrolledAway) return [];
    if (element.quirks.hiddenPagesClaimVisible && !scrollable && !(await element.box())) return [];

    const wanted = (!roles || roles.has(role)) && (!state || states[state]);
    const found = wanted || (grids && (await element.isGrid())) ? [element] : [];
    const inPage = role === 'document web' ? await element.search(roles ?? [], state ?? 'visible') : undefined;
    if (inPage) return [...found, ...inPage];
    const isClosedMenu =
      role === 'menu' && states.selectable && !states.selected && element.quirks.closedMenusClaimShowing;
    if (leaf || isClosedMenu || depth + 1 === path?.length) return found;
    if (role === 'page tab' && !(await mayShowPage(element))) return found;
    // A page that is not on show is visible in name, like one that is scrolled away.
    const inner = (scrollable && (role !== 'page tab' || states.selected)) || SCROLLERS.has(role);
    const below = await Promise.all((await element.children()).map((child) => visit(child, depth + 1, inner)));
    return found.concat(...below);
  }

  return (await Promise.all(roots.map((root) => visit(root, 0, false)))).flat();
}

export const rolesAbove = async (element: Element): Promise<string[]> =>
  Promise.all((await element.ancestors()).map((it) => it.role()));
