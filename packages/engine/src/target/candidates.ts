// What was there in place of a target, for a report.
import type { Candidate, Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { someCells } from '../desktop/tree/grid.ts';
import { BUTTONS, familyOf, ITEMS } from '../desktop/tree/roles.ts';
import { walk } from '../desktop/tree/walk.ts';
import { likeness } from '../text/compare.ts';
import { groupOf, labelOf } from './context.ts';
import { nearOf, roleOf } from './target.ts';

const MOST_CANDIDATES = 5;

export async function toCandidates(elements: Element[], target: Target, withContext: boolean): Promise<Candidate[]> {
  const sought = withContext
    ? nearOf(target).join(' ')
    : ((target.byLabel ? target.label : (target.name ?? target.label)) ?? '');
  const scored = await Promise.all(
    elements.slice(0, 300).map(async (element) => {
      const name = await element.words();
      const labelled = target.byLabel || !name;
      const near = withContext
        ? (await groupOf(element, elements)).words.join(' · ')
        : labelled
          ? await labelOf(element)
          : undefined;
      return { element, name, near, score: Number(likeness(sought, near ?? name).toFixed(2)) };
    }),
  );
  const best = scored.sort((a, b) => b.score - a.score).slice(0, MOST_CANDIDATES);
  return Promise.all(
    best.map(async ({ element, ...rest }) => ({
      locator: 'atspi',
      role: await element.role(),
      box: await element.box(),
      ...rest,
    })),
  );
}

/** What is there of the target's kind. */
export async function othersOf(roots: Element[], target: Target): Promise<Element[]> {
  const role = roleOf(target);
  const inPage = target.ancestors?.some((it) => it.role === 'document web');
  const pages = inPage ? await walk(roots, { roles: new Set(['document web']) }) : [];
  const met = await walk(pages.length ? pages.slice(0, 1) : roots, {
    roles: role ? familyOf(role) : BUTTONS,
    grids: !role || ITEMS.has(role),
  });
  const each = await Promise.all(
    met.map(async (it) =>
      (await it.isGrid()) ? (await someCells(it, target.cell?.column)).map((cell) => cell.element) : [it],
    ),
  );
  return each.flat();
}
