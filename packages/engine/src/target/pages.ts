// The pages of a notebook often have controls that look alike. One on another page is not the recorded one.

import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { walk } from '../desktop/tree/walk.ts';
import { sameCaption } from '../text/compare.ts';

/** A page is its tab's child, or a container that is named after its tab. */
const PAGES = new Set(['page tab', 'panel', 'filler']);

/** GTK 4 keeps the mark of the access key in the name of a page. */
const sameTitle = (a: string, b: string): boolean => sameCaption(a.replace('_', ''), b.replace('_', ''));

/** Whether the window still has the tab of a page that the target was recorded on, and the element lies elsewhere. */
export async function isOnOtherPage(element: Element, { ancestors = [] }: Target): Promise<boolean> {
  if (element.quirks.showsWebPages) return false;
  // A tab that gives the window its title holds a document, and the task may be working on another one now.
  const windowTitle = ancestors.at(-1)?.name ?? '';
  const recorded = ancestors.flatMap(({ role, name }) =>
    name && PAGES.has(role) && !windowTitle.includes(name) ? [name] : [],
  );
  if (!recorded.length) return false;
  const line = await element.ancestors();
  const own = await Promise.all(line.map((it) => it.name()));
  const left = recorded.filter((name) => !own.some((it) => sameTitle(it, name)));
  const tabs = left.length ? await walk(line.slice(-1), { roles: new Set(['page tab']) }) : [];
  const titles = await Promise.all(tabs.map((it) => it.words()));
  return left.some((name) => titles.some((it) => sameTitle(it, name)));
}
