// Where an element can be pressed, and how to bring it there when it is scrolled out of sight.

import type { Box, Point } from '@reprise/schema';
import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import type { WindowInfo } from '../../desktop/ports/display.ts';
import { cellOf, headersOf } from '../../desktop/tree/grid.ts';
import { SCROLLERS } from '../../desktop/tree/roles.ts';
import { intersect, pointIn } from '../../geometry.ts';
import type { Search } from '../locator.ts';
import { wheelPoint } from './wheel-point.ts';

// No toolkit is known to scroll further than this for a notch, so a jump never overshoots by more than it gains.
const ROWS_A_NOTCH = 4;
const PIXELS_A_NOTCH = 120;
const MOST_NOTCHES = 400;
const BAR_PER_HEADER = 0.8;

/** The panes that clip an element, the innermost first. */
async function panesOf(element: Element): Promise<Box[]> {
  const boxes = await Promise.all(
    (await element.ancestors()).map(async (it) => {
      if (!(await it.isGrid())) return SCROLLERS.has(await it.role()) ? it.box() : undefined;
      const box = await ((await element.role()).includes('column header') ? it.box() : belowHeaders(it));
      return box && it.quirks.tablesHoldScrollBars ? aboveScrollBar(it, box) : box;
    }),
  );
  return boxes.filter((box) => box !== undefined);
}

async function belowHeaders(grid: Element): Promise<Box | undefined> {
  const [box, header] = await Promise.all([grid.box(), grid.headerOf(0).then((it) => it?.box())]);
  const top = header && box && header.y + header.height;
  return box && top && top > box.y && top < box.y + box.height / 2
    ? { ...box, y: top, height: box.y + box.height - top }
    : box;
}

/** A table whose columns are wider than itself has a scroll bar over its last row, nearly as high as a header. */
async function aboveScrollBar(grid: Element, box: Box): Promise<Box> {
  const headers = (await Promise.all((await headersOf(grid)).map((it) => it.box()))).filter((it) => it !== undefined);
  const isWider = headers.reduce((sum, it) => sum + it.width, 0) > box.width;
  return isWider ? { ...box, height: box.height - Math.round(BAR_PER_HEADER * (headers[0]?.height ?? 0)) } : box;
}

/** The part of the element that is in sight within `surface`, unless that is a mere sliver. */
export async function visiblePart(element: Element, surface: Box, clipped: boolean): Promise<Box | undefined> {
  const box = await element.box();
  if (!box) return undefined;
  const panes = clipped ? await panesOf(element) : [];
  const part = [surface, ...panes].reduce<Box | undefined>((rest, pane) => rest && intersect(rest, pane), box);
  return part && part.height >= Math.min(box.height * 0.6, 24) && part.width >= Math.min(box.width * 0.6, 24)
    ? part
    : undefined;
}

/** Scrolls towards the element. The caller looks again, and may call again. */
export async function reveal(
  tree: Tree,
  element: Element,
  input: NonNullable<Search['input']>,
  popup?: WindowInfo,
): Promise<boolean> {
  const option = popup && (await element.box());
  if (popup && option) {
    const away = pointIn(option).y - pointIn(popup.box).y;
    await input.scroll(
      pointIn(popup.box),
      away < 0 ? 'up' : 'down',
      Math.max(1, Math.floor(Math.abs(away) / PIXELS_A_NOTCH / 2)),
    );
    return true;
  }
  if (await element.scrollIntoView()) return true;
  const [box, panes, cell] = await Promise.all([element.box(), panesOf(element), cellOf(element)]);
  const view = [...panes].reduce<Box | undefined>((rest, pane) => rest && intersect(rest, pane), tree.window.box);
  if (!view || !panes.length) return false;

  const middle = pointIn(view);
  const turn = async (at: Point | undefined, notches: number, sideways = false) => {
    if (!at) return false;
    const direction = sideways ? (notches < 0 ? 'left' : 'right') : notches < 0 ? 'up' : 'down';
    await input.scroll(at, direction, Math.min(MOST_NOTCHES, Math.max(1, Math.floor(Math.abs(notches)))));
    return true;
  };
  if (box && box.y >= view.y && box.y + box.height <= view.y + view.height) {
    return turn(await wheelPoint(tree, element, view, 'x'), (pointIn(box).x - middle.x) / PIXELS_A_NOTCH, true);
  }
  if (cell) {
    const hit = await cell.grid.childAt(middle);
    const shown = hit && (await cellOf(hit));
    if (shown) return turn(middle, (cell.row - shown.row) / ROWS_A_NOTCH);
  }
  const way = box ? (pointIn(box).y - middle.y) / PIXELS_A_NOTCH : await wayByOrder(element);
  return way !== undefined && turn(await wheelPoint(tree, element, view, 'y'), way);
}

/** GTK gives no place for what is out of sight, but its siblings that are in sight tell the direction. */
async function wayByOrder(element: Element): Promise<number | undefined> {
  const line = [element, ...(await element.ancestors())];
  for (const [i, parent] of line.entries()) {
    const child = line[i - 1];
    if (!child || !(await parent.box())) continue;
    const siblings = await parent.children();
    const shown = (await Promise.all(siblings.map((it) => it.box()))).findIndex(Boolean);
    if (shown >= 0) return (siblings.indexOf(child) - shown) / (2 * ROWS_A_NOTCH);
  }
  return undefined;
}
