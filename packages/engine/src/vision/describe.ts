import type { Box, Point, Target } from '@reprise/schema';
import { area, contains, grow, intersect, sameBox, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { Progress } from '../progress.ts';
import { beside, encloses, gapX, least, sameRow, stacked } from './boxes.ts';
import { captionedAt } from './captions.ts';
import { buttonOf, fieldFor, toggleFor } from './controls.ts';
import { findByWordQuery, keepNear, wordQueryOf } from './find.ts';
import { crop } from './images.ts';
import type { Line } from './layout.ts';
import { ScreenText } from './screen-text.ts';
import type { Vision } from './vision.ts';

const PATIENCE_MS = 120_000;
const PATCH = { width: 120, height: 40 };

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
  const { lines, marks } = screenText.layout;
  const spot = { ...point, width: 1, height: 1 };
  const outline = screenText.outlineOf(spot);
  const inside = outline
    ? screenText.linesIn(outline.box).filter((line) => screenText.outlineOf(line.box) === outline)
    : lines;
  const [first] = inside;

  const row = lines.filter(({ box }) => point.y >= box.y - box.height / 2 && point.y < box.y + 1.5 * box.height);
  const [item] = row.filter(({ box }) => box.width > 1.2 * box.height).sort((a, b) => a.box.x - b.box.x);
  // All of a menu's row is its item, highlighted yet or not. A calendar or a palette has several in a row.
  if (
    menu &&
    item &&
    row.length <= 3 &&
    !row.some(({ box }) => box !== item.box && contains(box, point) && box.width < 3 * box.height)
  ) {
    const { x, width } = screenText.pixels.box;
    yield { box: { ...grow(item.box, Math.ceil(item.box.height / 2)), x, width }, line: item, as: 'name' };
  }

  for (const line of row.sort((a, b) => gapX(a.box, spot) - gapX(b.box, spot))) {
    const toggle = toggleFor(screenText, line.box);
    if (!toggle || !marks.some(({ box, square }) => square && box === toggle)) continue;
    const both = grow(gapX(toggle, line.box) <= 2 * line.box.height ? union(toggle, line.box) : toggle, 4);
    if (contains(both, point)) yield { role: 'check box', box: both, line, as: 'name' };
  }

  const button = first && buttonOf(screenText, first.box);
  if (button) yield { role: 'push button', box: button, line: first, as: 'name' };

  if (outline?.bordered && !button && inside.every(({ box }) => first && sameRow(box, first.box))) {
    // Over a frame that has text stands the previous item of a menu or list as often as a label.
    const labels = [beside(outline.box, 'left', lines), first ? undefined : stacked(outline.box, 'over', lines)];
    for (const line of labels) {
      const field = line && fieldFor(screenText, line.box);
      const isList = line && first && outline.box.height > 4 * line.box.height;
      if (field === outline.box && line && !isList) yield { role: 'entry', box: field, line, as: 'label' };
    }
  }

  const under = row.find(({ box }) => gapX(box, spot) <= box.height / 2);
  const strip = outline && first && outline.box.height <= 3 * first.box.height ? outline.box : undefined;
  if (under) yield { box: grow(under.box, Math.ceil(under.box.height / 2)), line: under, as: 'name' };
  else if (strip && first && !marks.some(({ box }) => contains(grow(box, 4), point))) {
    const line = least(inside, ({ box }) => box.x) as Line;
    if (outline?.bordered === false || strip.width > 0.8 * screenText.pixels.box.width)
      yield { box: strip, line, as: 'name' };
  }

  const caption = captionedAt(screenText.pixels, lines, point)?.line;
  if (caption) yield { box: grow(caption.box, Math.ceil(caption.box.height / 2)), line: caption, as: 'name' };
}

/** The text that leaves this one of the places, and no other. */
async function tellApart(
  screenText: ScreenText,
  places: { box: Box; point: Point }[],
  own: Box,
): Promise<string | undefined> {
  const others = screenText.layout.lines.filter(({ box }) => !encloses(grow(own, 2), box));
  const row = others.filter(({ box }) => sameRow(box, own)).sort((a, b) => a.box.x - b.box.x);
  const group = screenText.outlineOf(grow(own, 2));
  for (const line of [...row, group && screenText.linesIn(group.box)[0], stacked(own, 'over', others)]) {
    const text = line && (await screenText.sureText(line));
    const kept = text ? await keepNear(screenText, places, [text]) : [];
    if (kept.length === 1 && kept[0]?.box === own) return text;
  }
  return undefined;
}

/** An icon with the words of its row, if it has twins; or else a patch round the press. */
async function describeWordless(screenText: ScreenText, vision: Vision, point: Point): Promise<Description> {
  const { lines, marks } = screenText.layout;
  // Files of a kind share their icon, so a caption that could not be read has to be a part of the picture.
  const icon =
    captionedAt(screenText.pixels, lines, point)?.box ??
    [...marks, ...lines].find(({ box }) => contains(grow(box, 5), point) && area(box) <= 64 * 64)?.box;
  const patch = { x: point.x - PATCH.width / 2, y: point.y - PATCH.height / 2, ...PATCH };
  const box = intersect(icon ? grow(icon, 5) : patch, screenText.pixels.box) ?? patch;
  if (!icon) return { box };
  const matches = await vision.match(screenText.pixels, crop(screenText.pixels, grow(icon, 1)), 1, 0.9);
  const twins = matches.map((match) => ({ box: match.box, point }));
  const own = twins.find((twin) => encloses(twin.box, icon));
  const near = own && twins.length > 1 ? await tellApart(screenText, twins, own.box) : undefined;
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
  const screenText = await ScreenText.of(new Progress(PATIENCE_MS), vision, pixels);
  for (const { role, box, line, as } of guesses(screenText, point, menu)) {
    const text = line.box.width > line.box.height * 1.2 && (await screenText.sureText(line));
    if (!text) continue;
    const described = {
      ...(role && { role }),
      [as]: text.replace(/\s*:$/, ''),
      box: intersect(box, pixels.box) ?? box,
    };
    const query = wordQueryOf(described);
    const { places } = query ? await findByWordQuery(screenText, described, query, { hint: box }) : { places: [] };
    const own = places.find((place) => sameBox(place.box, box) || contains(box, place.point));
    if (!own) continue;
    const near = places.length > 1 ? await tellApart(screenText, places, own.box) : undefined;
    if (places.length === 1 || near) return { ...described, ...(near && { near }) };
  }
  return describeWordless(screenText, vision, point);
}
