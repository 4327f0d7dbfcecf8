// What changes on the screen around a press whether or not it works. A replay cannot be asked to change it again.

import type { Box } from '@reprise/schema';
import { FIELDS } from '../desktop/tree/roles.ts';
import { rolesAbove, walk } from '../desktop/tree/walk.ts';
import { grow, intersect, ringOf } from '../geometry.ts';
import { observe, valueIfPresent } from '../observation.ts';
import type { Pixels } from '../pixels.ts';
import { changedPatches } from '../vision/diff.ts';
import { isSameDrawing } from '../vision/edges.ts';
import { crop, withPartsOf } from '../vision/images.ts';
import type { DesktopState } from './desktop-history.ts';
import type { ElementSnapshot } from './element-snapshot.ts';

const TALLEST_HIGHLIGHT = 120;
/** So many separate changes are new content. */
const MOST_HIGHLIGHTS = 80;
const LINK_ADDRESS_HEIGHT = 40;

export interface StrayPlaces {
  /** No change counts here. */
  ignored: Box[];
  /** Here a change of colours does not count, but new words or pictures do. */
  highlighted: Box[];
}

interface Press {
  before: DesktopState;
  after: DesktopState;
  window: Box;
  pressed: Box;
  snapshot?: ElementSnapshot;
  /** What had the focus before it. */
  focus?: ElementSnapshot;
}

async function pageAround({ element }: ElementSnapshot): Promise<Box | undefined> {
  const [ancestors, roles] = await Promise.all([element.ancestors(), rolesAbove(element)]);
  return ancestors[roles.lastIndexOf('document web')]?.box();
}

/** A row lights up under the pointer after a delay of its own, which a quick press does not wait for. */
async function rowOfButton({ element, target }: ElementSnapshot): Promise<Box | undefined> {
  if (target.role !== 'push button' && target.role !== 'link') return undefined;
  return (await element.ancestors())[(await rolesAbove(element)).indexOf('table row')]?.box();
}

/** Where the highlight of a dialog's default button may have been, if the press has taken it. */
async function formerDefaultButtons({ tree, element, target }: ElementSnapshot): Promise<Box[]> {
  if (!element.quirks.pressMovesDefaultButton || target.role !== 'push button') return [];
  const now = tree.again();
  if (!(await now.byId(element.id)?.states())?.isDefault) return [];
  const buttons = await walk([now.frame], { roles: new Set(['push button']) });
  return (await Promise.all(buttons.map((it) => it.box()))).filter((it) => it !== undefined);
}

export async function strayPlacesOf({ before, after, window, pressed, snapshot, focus }: Press): Promise<StrayPlaces> {
  const tooltips = [...before.windows, ...after.windows].filter(({ kind, visible }) => kind === 'tooltip' && visible);
  const ignored = [grow(pressed, 8), ...tooltips.map(({ box }) => box), ...(focus?.box ? ringOf(focus.box, 8) : [])];
  const highlighted = [...before.unsettled];
  if (focus?.box && !FIELDS.has(focus.target.role ?? '')) highlighted.push(focus.box);
  if (snapshot) highlighted.push(...(valueIfPresent(await observe(formerDefaultButtons(snapshot))) ?? []));
  const row = snapshot && valueIfPresent(await observe(rowOfButton(snapshot)));
  if (row) highlighted.push(row);
  const page = snapshot?.element.quirks.showsWebPages && valueIfPresent(await observe(pageAround(snapshot)));
  if (page) {
    highlighted.push({ ...window, height: page.y - window.y });
    // A browser shows the address of the link under the pointer at the foot of the page, after a delay.
    if (snapshot.target.role === 'link')
      ignored.push({ ...window, y: page.y + page.height - LINK_ADDRESS_HEIGHT, height: 2 * LINK_ADDRESS_HEIGHT });
  }
  return { ignored, highlighted };
}

/** The places where only a highlight came or went. */
export function highlightsBetween(before: Pixels, after: Pixels, { ignored, highlighted }: StrayPlaces): Box[] {
  const patches = highlighted.length ? changedPatches(before, after, ignored) : [];
  if (patches.length > MOST_HIGHLIGHTS) return [];
  // A focus ring that goes from inside a highlighted row would look like a picture that has gone.
  const keepsDrawing = (box: Box) => isSameDrawing(withPartsOf(crop(before, box), after, ignored), crop(after, box));
  return patches.filter(
    (patch) =>
      patch.height <= TALLEST_HIGHLIGHT &&
      highlighted.some((place) => intersect(place, patch)) &&
      keepsDrawing(grow(patch, 2)),
  );
}
