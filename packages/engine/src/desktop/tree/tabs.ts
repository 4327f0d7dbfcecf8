// Tabs whose children are their pages.

import type { Box, Point } from '@reprise/schema';
import { contains, grow } from '../../geometry.ts';
import type { Element } from '../ports/accessibility.ts';

/** Where a tab's box is only that of its words, the tab reaches about this much further. */
export const TAB_PADDING = { x: 16, y: 4 };

/** After its words, a tab may have a close button that the tree does not show. The gap to the next tab tells. */
function withPadding(box: Box, all: Box[]): Box {
  const [first, second] = all;
  const gap = first && second && second.y === first.y ? second.x - first.x - first.width : Number.POSITIVE_INFINITY;
  const after = gap <= 1.5 * box.height ? TAB_PADDING.x : 0;
  return { ...grow(box, TAB_PADDING.y), x: box.x - TAB_PADDING.x, width: box.width + TAB_PADDING.x + after };
}

export async function tabAt(list: Element, point: Point): Promise<Element | undefined> {
  const children = list.quirks.tabsHoldTheirCaption ? [] : await list.children();
  const reported = await Promise.all(
    children.map(async (it) => (await it.role()) === 'page tab' && (await it.states()).showing && it.box()),
  );
  const boxes = reported.flatMap((box) => box || []);
  const padded = (box: Box) => (list.quirks.tabsReportTheirCaption ? withPadding(box, boxes) : box);
  const box = boxes.find((it) => contains(it, point)) ?? boxes.find((it) => contains(padded(it), point));
  return box && children[reported.indexOf(box)];
}

async function tabsOf(list: Element): Promise<Element[]> {
  const children = await list.children();
  const roles = await Promise.all(children.map((it) => it.role()));
  return children.filter((_, i) => roles[i] === 'page tab');
}

/** GTK 2 marks none of a row's tabs as selected where they show icons. Then the states of their pages have to tell. */
export async function mayShowPage(tab: Element): Promise<boolean> {
  if ((await tab.states()).selected) return true;
  const list = tab.quirks.tabsHoldTheirCaption ? undefined : await tab.parent();
  return (
    list !== undefined && !(await Promise.all((await tabsOf(list)).map((it) => it.states()))).some((it) => it.selected)
  );
}
