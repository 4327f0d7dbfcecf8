// The pages of a notebook often have controls that look alike. One on another page is not the recorded one.

import type { Target } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import { walk } from '../desktop/tree/walk.ts';
import { sameCaption } from '../text/compare.ts';
import { asWord } from '../text/patterns.ts';

/** A page is its tab's child, or a container that is named after its tab. */
const PAGES = new Set(['page tab', 'panel', 'filler']);

/** GTK 4 keeps the mark of the access key in the name of a page. */
const sameTitle = (a: string, b: string): boolean => sameCaption(a.replace('_', ''), b.replace('_', ''));

/** A parameter may choose the tab, whose name the target has as it was recorded. */
export function onChosenPage(target: Target, changes: [recorded: string, now: string][]): Target {
  const renamed = (name: string) =>
    changes.reduce((text, [recorded, now]) => text.replace(new RegExp(asWord(recorded), 'u'), () => now), name);
  const ancestors = target.ancestors?.map((it) =>
    it.name && PAGES.has(it.role) ? { ...it, name: renamed(it.name) } : it,
  );
  return ancestors ? { ...target, ancestors } : target;
}

/** Whether the window still has the tab of a page that the target was recorded on, and the element lies elsewhere. */
export async function isOnOtherPage(element: Element, { ancestors = [] }: Target): Promise<boolean> {
  const recorded = ancestors.flatMap(({ role, name }) => (name && PAGES.has(role) ? [name] : []));
  if (element.quirks.showsWebPages || !recorded.length) return false;
  const line = await element.ancestors();
  const own = await Promise.all(line.map((it) => it.name()));
  const left = recorded.filter((name) => !own.some((it) => sameTitle(it, name)));
  const tabs = left.length ? await walk(line.slice(-1), { roles: new Set(['page tab']) }) : [];
  const titles = await Promise.all(tabs.map((it) => it.words()));
  // Tabs that give the window its title in turn hold documents, and the task may be working on another one now.
  const [titleThen, titleNow] = [ancestors.at(-1)?.name ?? '', own.at(-1) ?? ''];
  const holdsDocument = (name: string) => titleThen.includes(name) && !titleNow.includes(name);
  return left.some((name) => !holdsDocument(name) && titles.some((it) => sameTitle(it, name)));
}
