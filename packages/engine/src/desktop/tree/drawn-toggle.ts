import { tidy } from '../../text/compare.ts';
import type { Element } from '../ports/accessibility.ts';
import { TOGGLES } from './roles.ts';

/** No switch is larger than this, even on a scaled display. */
const LARGEST = 120;
const MOST_TOGGLES = 8;
/** Pages hide a control by moving it at least this far to the left. */
export const OFF_THE_PAGE = -5000;

/** The one tick box inside a small, wordless part of a page that is drawn in its place. */
export async function toggleDrawnBy(wrapper: Element): Promise<Element | undefined> {
  if (!wrapper.quirks.showsWebPages || (await wrapper.role()) !== 'section' || (await wrapper.words()))
    return undefined;
  const box = await wrapper.box();
  if (!box || Math.max(box.width, box.height) > LARGEST) return undefined;
  const children = await wrapper.children();
  const roles = await Promise.all(children.map((it) => it.role()));
  const [toggle, other] = children.filter((_, i) => roles[i] !== 'section');
  return toggle && !other && TOGGLES.has(await toggle.role()) ? toggle : undefined;
}

/** The tick box that a press on this label of a page would work. */
export async function toggleLabelledBy(label: Element): Promise<Element | undefined> {
  if (!label.quirks.showsWebPages || (await label.role()) !== 'label') return undefined;
  const siblings = (await (await label.parent())?.children()) ?? [];
  const at = siblings.indexOf(label);
  // A box that has been moved off the page is not on show, and a walk would pass it.
  const near = siblings.slice(Math.max(0, at - 1), at + 2);
  const inside = await Promise.all(near.map(async (it) => (await it.search(TOGGLES, 'visible', MOST_TOGGLES)) ?? []));
  const toggles = [...near, ...inside.flat()];
  for (const it of toggles) if (TOGGLES.has(await it.role()) && (await it.labelledBy()).includes(label)) return it;
  // A box that repeats its label in `aria-label` is no longer tied to it in the tree.
  const words = tidy((await label.text()) ?? '');
  const fits = await Promise.all(
    toggles.map(async (it) => TOGGLES.has(await it.role()) && (await it.name()) === words),
  );
  const [named, other] = toggles.filter((_, i) => fits[i]);
  return words && !other ? named : undefined;
}
