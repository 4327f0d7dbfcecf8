import type { Box, Point, Target } from '@reprise/schema';
import { area, contains, grow, intersect, sameBox, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { Progress } from '../progress.ts';
import { beside, gapX, holds, least, sameRow, stacked } from './boxes.ts';
import { captionedAt } from './captions.ts';
import { buttonOf, fieldFor, toggleFor } from './controls.ts';
import { clueOf, findByClue, keepNear } from './find.ts';
import { crop } from './images.ts';
import type { Line } from './layout.ts';
import { Scene } from './scene.ts';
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
function* guesses(scene: Scene, point: Point, menu: boolean): Generator<Guess> {
  const { lines, marks } = scene.layout;
  const spot = { ...point, width: 1, height: 1 };
  const frame = scene.frameOf(spot);
  const inside = frame ? scene.linesIn(frame.box).filter((line) => scene.frameOf(line.box) === frame) : lines;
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
    const { x, width } = scene.pixels.box;
    yield { box: { ...grow(item.box, Math.ceil(item.box.height / 2)), x, width }, line: item, as: 'name' };
  }

  for (const line of row.sort((a, b) => gapX(a.box, spot) - gapX(b.box, spot))) {
    const toggle = toggleFor(scene, line.box);
    if (!toggle || !marks.some(({ box, square }) => square && box === toggle)) continue;
    const both = grow(gapX(toggle, line.box) <= 2 * line.box.height ? union(toggle, line.box) : toggle, 4);
    if (contains(both, point)) yield { role: 'check box', box: both, line, as: 'name' };
  }

  const button = first && buttonOf(scene, first.box);
  if (button) yield { role: 'push button', box: button, line: first, as: 'name' };

  if (frame?.bordered && !button && inside.every(({ box }) => first && sameRow(box, first.box))) {
    // Over a frame that has text stands the previous item of a menu or list as often as a label.
    const labels = [beside(frame.box, 'left', lines), first ? undefined : stacked(frame.box, 'over', lines)];
    for (const line of labels) {
      const field = line && fieldFor(scene, line.box);
      const isList = line && first && frame.box.height > 4 * line.box.height;
      if (field === frame.box && line && !isList) yield { role: 'entry', box: field, line, as: 'label' };
    }
  }

  const under = row.find(({ box }) => gapX(box, spot) <= box.height / 2);
  const strip = frame && first && frame.box.height <= 3 * first.box.height ? frame.box : undefined;
  if (under) yield { box: grow(under.box, Math.ceil(under.box.height / 2)), line: under, as: 'name' };
  else if (strip && first && !marks.some(({ box }) => contains(grow(box, 4), point))) {
    const line = least(inside, ({ box }) => box.x) as Line;
    if (frame?.bordered === false || strip.width > 0.8 * scene.pixels.box.width) yield { box: strip, line, as: 'name' };
  }

  const caption = captionedAt(scene.pixels, lines, point)?.line;
  if (caption) yield { box: grow(caption.box, Math.ceil(caption.box.height / 2)), line: caption, as: 'name' };
}

/** The text that leaves this one of the places, and no other. */
async function tellApart(scene: Scene, places: { box: Box; point: Point }[], own: Box): Promise<string | undefined> {
  const others = scene.layout.lines.filter(({ box }) => !holds(grow(own, 2), box));
  const row = others.filter(({ box }) => sameRow(box, own)).sort((a, b) => a.box.x - b.box.x);
  const group = scene.frameOf(grow(own, 2));
  for (const line of [...row, group && scene.linesIn(group.box)[0], stacked(own, 'over', others)]) {
    const text = line && (await scene.sureText(line));
    const kept = text ? await keepNear(scene, places, [text]) : [];
    if (kept.length === 1 && kept[0]?.box === own) return text;
  }
  return undefined;
}

/** An icon with the words of its row, if it has twins; or else a patch round the press. */
async function describeWordless(scene: Scene, vision: Vision, point: Point): Promise<Description> {
  const { lines, marks } = scene.layout;
  // Files of a kind share their icon, so a caption that could not be read has to be a part of the picture.
  const icon =
    captionedAt(scene.pixels, lines, point)?.box ??
    [...marks, ...lines].find(({ box }) => contains(grow(box, 5), point) && area(box) <= 64 * 64)?.box;
  const patch = { x: point.x - PATCH.width / 2, y: point.y - PATCH.height / 2, ...PATCH };
  const box = intersect(icon ? grow(icon, 5) : patch, scene.pixels.box) ?? patch;
  if (!icon) return { box };
  const matches = await vision.match(scene.pixels, crop(scene.pixels, grow(icon, 1)), 1, 0.9);
  const twins = matches.map((match) => ({ box: match.box, point }));
  const own = twins.find((twin) => holds(twin.box, icon));
  const near = own && twins.length > 1 ? await tellApart(scene, twins, own.box) : undefined;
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
  const scene = await Scene.of(new Progress(PATIENCE_MS), vision, pixels);
  for (const { role, box, line, as } of guesses(scene, point, menu)) {
    const text = line.box.width > line.box.height * 1.2 && (await scene.sureText(line));
    if (!text) continue;
    const described = {
      ...(role && { role }),
      [as]: text.replace(/\s*:$/, ''),
      box: intersect(box, pixels.box) ?? box,
    };
    const clue = clueOf(described);
    const { places } = clue ? await findByClue(scene, described, clue, { hint: box }) : { places: [] };
    const own = places.find((place) => sameBox(place.box, box) || contains(box, place.point));
    if (!own) continue;
    const near = places.length > 1 ? await tellApart(scene, places, own.box) : undefined;
    if (places.length === 1 || near) return { ...described, ...(near && { near }) };
  }
  return describeWordless(scene, vision, point);
}
