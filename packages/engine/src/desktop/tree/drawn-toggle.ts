import type { Element } from '../ports/accessibility.ts';
import { TOGGLES } from './roles.ts';
import { walk } from './walk.ts';

/** No switch is larger than this, even on a scaled display. */
const LARGEST = 120;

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
  for (const it of await walk([label, ...siblings.slice(Math.max(0, at - 1), at + 2)], { roles: TOGGLES }))
    if ((await it.labelledBy()).includes(label)) return it;
  return undefined;
}
