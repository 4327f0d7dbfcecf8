// Describes a pressed control from pixels alone, for apps that have no accessibility tree.
import type { Box, Point, Target } from '@reprise/schema';
import { area, contains, grow, intersect, sameBox, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { Progress } from '../progress.ts';
import { encloses, gapX, minBy, nearestInColumn, nearestInRow, sameRow } from './boxes.ts';
import { captionedIconAt } from './captions.ts';
import { buttonOf, fieldFor, toggleFor } from './controls.ts';
import { findByWordQuery, keepNear, wordQueryOf } from './find.ts';
import { crop } from './images.ts';
import type { Line } from './layout.ts';
import { ScreenText } from './screen-text.ts';
import type { Vision } from './vision.ts';

const TIMEOUT_MS = 120_000;
const FALLBACK_PATCH = { width: 120, height: 40 };

export type Description = Pick<Target, 'name' | 'label' | 'near' | 'role'> & { box: Box };

/** A control, and the line that may name it. */
interface Guess {
  role?: string;
  box: Box;
  line: Line;
  as: 'name' | 'label';
}

/** What the press may have been on, the likeliest first. */
function* guesses(screenText: ScreenText, point: Point, menu: boolean): Generator<Guess> {
  const { lines, graphics } = screenText.layout;
  const pressed = { ...point, width: 1, height: 1 };
  const outline = screenText.outlineOf(pressed);
  const inside = outline
    ? screenText.linesIn(outline.box).filter((line) => screenText.outlineOf(line.box) === outline)
    : lines;
  const [first] = inside;

  const row = lines.filter(({ box }) => point.y >= box.y - box.height / 2 && point.y < box.y + 1.5 * box.height);
  const [item] = row.filter(({ box }) => box.width > 1.2 * box.height).sort((a, b) => a.box.x - b.box.x);
  // In a menu the whole row is the item, even before it is highlighted. A popup with several short items in a row is a
  // calendar or a palette instead.
  if (
    menu &&
    item &&
    row.length <= 3 &&
    !row.some(({ box }) => box !== item.box && contains(box, point) && box.width < 3 * box.height)
  ) {
    const { x, width } = screenText.pixels.box;
    yield { box: { ...grow(item.box, Math.ceil(item.box.height / 2)), x, width }, line: item, as: 'name' };
  }

  for (const line of row.sort((a, b) => gapX(a.box, pressed) - gapX(b.box, pressed))) {
    const toggle = toggleFor(screenText, line.box);
    if (!toggle || !graphics.some(({ box, square }) => square && box === toggle)) continue;
    const both = grow(gapX(toggle, line.box) <= 2 * line.box.height ? union(toggle, line.box) : toggle, 4);
    if (contains(both, point)) yield { role: 'check box', box: both, line, as: 'name' };
  }

  const button = first && buttonOf(screenText, first.box);
  if (button) yield { role: 'push button', box: button, line: first, as: 'name' };

  if (outline?.bordered && !button && inside.every(({ box }) => first && sameRow(box, first.box))) {
    // The line above an outline is taken for its label only if the outline is empty. Above one that has text, the line
    // is just as often the previous item of a menu or list.
    const labels = [
      nearestInRow(outline.box, 'left', lines),
      first ? undefined : nearestInColumn(outline.box, 'over', lines),
    ];
    for (const line of labels) {
      const field = line && fieldFor(screenText, line.box);
      const isList = line && first && outline.box.height > 4 * line.box.height;
      if (field === outline.box && line && !isList) yield { role: 'entry', box: field, line, as: 'label' };
    }
  }

  const under = row.find(({ box }) => gapX(box, pressed) <= box.height / 2);
  const strip = outline && first && outline.box.height <= 3 * first.box.height ? outline.box : undefined;
  if (under) yield { box: grow(under.box, Math.ceil(under.box.height / 2)), line: under, as: 'name' };
  else if (strip && first && !graphics.some(({ box }) => contains(grow(box, 4), point))) {
    const line = minBy(inside, ({ box }) => box.x) as Line;
    if (outline?.bordered === false || strip.width > 0.8 * screenText.pixels.box.width)
      yield { box: strip, line, as: 'name' };
  }

  const caption = captionedIconAt(screenText.pixels, lines, point)?.line;
  if (caption) yield { box: grow(caption.box, Math.ceil(caption.box.height / 2)), line: caption, as: 'name' };
}

/** A nearby text which, used as `near`, picks `own` and none of the other spots. */
async function distinguishingText(
  screenText: ScreenText,
  spots: { box: Box; point: Point }[],
  own: Box,
): Promise<string | undefined> {
  const others = screenText.layout.lines.filter(({ box }) => !encloses(grow(own, 2), box));
  const row = others.filter(({ box }) => sameRow(box, own)).sort((a, b) => a.box.x - b.box.x);
  const group = screenText.outlineOf(grow(own, 2));
  for (const line of [...row, group && screenText.linesIn(group.box)[0], nearestInColumn(own, 'over', others)]) {
    const text = line && (await screenText.sureText(line));
    const kept = text ? await keepNear(screenText, spots, [text]) : [];
    if (kept.length === 1 && kept[0]?.box === own) return text;
  }
  return undefined;
}

/**
 * The icon under the press, with the words of its row if it appears more than once. Without an icon, a fixed area
 * around the press.
 */
async function describeWithoutText(screenText: ScreenText, vision: Vision, point: Point): Promise<Description> {
  const { lines, graphics } = screenText.layout;
  // Files of one type have the same icon, so the image must include the caption, although it could not be read.
  const icon =
    captionedIconAt(screenText.pixels, lines, point)?.box ??
    [...graphics, ...lines].find(({ box }) => contains(grow(box, 5), point) && area(box) <= 64 * 64)?.box;
  const patch = { x: point.x - FALLBACK_PATCH.width / 2, y: point.y - FALLBACK_PATCH.height / 2, ...FALLBACK_PATCH };
  const box = intersect(icon ? grow(icon, 5) : patch, screenText.pixels.box) ?? patch;
  if (!icon) return { box };
  const matches = await vision.match(screenText.pixels, crop(screenText.pixels, grow(icon, 1)), 1, 0.9);
  const twins = matches.map((match) => ({ box: match.box, point }));
  const own = twins.find((twin) => encloses(twin.box, icon));
  const near = own && twins.length > 1 ? await distinguishingText(screenText, twins, own.box) : undefined;
  return near ? { box, near } : { box };
}

/**
 * What is under a press, from pixels alone. `point` and the box that is returned are in the coordinates of
 * `pixels.box`. Words are given only if looking for them in these same pixels leads back to the press.
 * `menu` says that the pixels are those of an open menu or list.
 */
export async function describeAt(
  vision: Vision,
  pixels: Pixels,
  point: Point,
  { menu = false } = {},
): Promise<Description> {
  const screenText = await ScreenText.of(new Progress(TIMEOUT_MS), vision, pixels);
  for (const { role, box, line, as } of guesses(screenText, point, menu)) {
    const text = line.box.width > line.box.height * 1.2 && (await screenText.sureText(line));
    if (!text) continue;
    const described = {
      ...(role && { role }),
      [as]: text.replace(/\s*:$/, ''),
      box: intersect(box, pixels.box) ?? box,
    };
    const query = wordQueryOf(described);
    const { spots } = query ? await findByWordQuery(screenText, described, query, { hint: box }) : { spots: [] };
    const own = spots.find((spot) => sameBox(spot.box, box) || contains(box, spot.point));
    if (!own) continue;
    const near = spots.length > 1 ? await distinguishingText(screenText, spots, own.box) : undefined;
    if (spots.length === 1 || near) return { ...described, ...(near && { near }) };
  }
  return describeWithoutText(screenText, vision, point);
}
