// Describes a pressed control from pixels alone, for apps that have no accessibility tree.
import type { Box, Point, Target } from '@reprise/schema';
import { area, contains, distance, grow, intersect, pointIn, sameBox, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { Progress } from '../progress.ts';
import { isProse } from '../text/compare.ts';
import { isInMainPane, wordsBefore } from './blanks.ts';
import { boxAt, encloses, gapX, gapY, isWide, minBy, nearestInColumn, nearestInRow, right, sameRow } from './boxes.ts';
import { captionedIconAt } from './captions.ts';
import { buttonOf, toggleFor } from './controls.ts';
import { linesOfField } from './field-lines.ts';
import { fieldFor, type LabelSide } from './fields.ts';
import { findByWordQuery, keepNear, wordQueryOf } from './find.ts';
import { crop } from './images.ts';
import { keysAmong } from './keypad.ts';
import type { Line } from './layout.ts';
import { isFlawless, isPartOfIcon } from './match-quality.ts';
import { ScreenText } from './screen-text.ts';
import { surroundingsOf } from './surroundings.ts';
import type { Vision } from './vision.ts';

const TIMEOUT_MS = 120_000;
const MAX_ICON_AREA = 64 * 64;

export type Description = Pick<
  Target,
  'name' | 'label' | 'labelAt' | 'near' | 'role' | 'beside' | 'area' | 'keypad' | 'fieldLine'
> & {
  box: Box;
};

/** What the recording tells of a press, besides its place. */
export interface Purpose {
  /** The pixels are those of an open menu or list. */
  menu?: boolean;
  /** It was a plain click, and keys followed it. */
  forKeys?: boolean;
  /** It was the end of a drag. */
  drop?: boolean;
  /** The window is a terminal, where a click does not move the caret. */
  terminal?: boolean;
  /** The values that are to become parameters. */
  values?: string[];
}

/** A control, and the line that may be its name or, with `labelAt`, its label. */
interface Guess extends Pick<Target, 'role' | 'labelAt' | 'beside'> {
  box: Box;
  line: Line;
}

/** The icon under a point. One that stands alone is laid out as a line, and told from words by its shape. */
function iconAt({ layout: { graphics, lines } }: ScreenText, point: Point, reach: number): Box | undefined {
  return [...graphics, ...lines.filter(({ box }) => !isWide(box))].find(
    ({ box }) => contains(grow(box, reach), point) && area(box) <= MAX_ICON_AREA,
  )?.box;
}

/** Whether a line goes on from the one over it, as the last line of a paragraph does. */
function endsParagraph({ layout }: ScreenText, { box }: Line): boolean {
  const over = nearestInColumn(box, 'over', layout.lines)?.box;
  if (!over || Math.abs(over.x - box.x) > 2 || over.width < Math.max(box.width, 15 * over.height)) return false;
  return gapY(over, box) < 0.8 * over.height && over.height < 1.5 * box.height;
}

/** What the press may have been on, the likeliest first. */
function* guesses(screenText: ScreenText, point: Point, { menu, forKeys, drop }: Purpose): Generator<Guess> {
  const { lines, graphics } = screenText.layout;
  const pressed = boxAt(point);
  const icon = iconAt(screenText, point, 4);
  const outline = screenText.outlineOf(pressed);
  const inside = outline
    ? screenText.linesIn(outline.box).filter((line) => screenText.outlineOf(line.box) === outline)
    : lines;
  const [first] = inside;

  const row = lines.filter(({ box }) => point.y >= box.y - box.height / 2 && point.y < box.y + 1.5 * box.height);
  const [item] = row.filter(({ box }) => isWide(box)).sort((a, b) => a.box.x - b.box.x);
  // In a menu the whole row is the item, even before it is highlighted. A popup with several short items in a row is a
  // calendar or a palette instead.
  if (
    menu &&
    item &&
    row.length <= 3 &&
    !row.some(({ box }) => box !== item.box && contains(box, point) && box.width < 3 * box.height)
  ) {
    const { x, width } = screenText.pixels.box;
    yield { box: { ...grow(item.box, Math.ceil(item.box.height / 2)), x, width }, line: item };
  }

  for (const line of row.sort((a, b) => gapX(a.box, pressed) - gapX(b.box, pressed))) {
    const toggle = toggleFor(screenText, line.box);
    if (!toggle || !graphics.some(({ box, square }) => square && box === toggle)) continue;
    const both = grow(gapX(toggle, line.box) <= 2 * line.box.height ? union(toggle, line.box) : toggle, 4);
    if (contains(both, point)) yield { role: 'check box', box: both, line };
  }

  const button = first && buttonOf(screenText, first.box);
  if (button) yield { role: 'push button', box: button, line: first };

  // An icon in a field, such as the one that clears it, is a control of its own. A lone letter there is only its value.
  if (
    outline?.bordered &&
    !button &&
    (!icon || forKeys) &&
    inside.every(({ box }) => first && sameRow(box, first.box))
  ) {
    // The line above an outline that has text is just as often the previous item of a menu or list, unless keys follow.
    const labels: [LabelSide, Line | undefined][] = [
      ['left', nearestInRow(outline.box, 'left', lines)],
      ['above', first && !forKeys ? undefined : nearestInColumn(outline.box, 'over', lines)],
    ];
    for (const [labelAt, line] of labels) {
      if (
        !line ||
        (labelAt === 'above' && endsParagraph(screenText, line)) ||
        (first && outline.box.height > 4 * line.box.height)
      )
        continue;
      if (fieldFor(screenText, line.box, labelAt) === outline.box)
        yield { role: 'entry', box: outline.box, line, labelAt };
    }
  }

  // An icon before some words is theirs, as a folder's is. One after them does something else.
  const under = row.find(({ box }) => gapX(box, pressed) <= box.height / 2 && !(icon && icon.x >= right(box)));
  const strip = outline && first && outline.box.height <= 3 * first.box.height ? outline.box : undefined;
  const isRow = strip && (outline?.bordered === false || strip.width > 0.8 * screenText.pixels.box.width);
  if (under) yield { box: grow(under.box, Math.ceil(under.box.height / 2)), line: under };
  // In a text, a click on the words would put the caret among them.
  else if (isRow && !icon && !forKeys) yield { box: strip, line: minBy(inside, ({ box }) => box.x) as Line };

  const before = !icon && !drop && wordsBefore(screenText, row, point);
  if (before) {
    const box = grow(union(before.box, { ...before.box, x: point.x, width: 1 }), Math.ceil(before.box.height / 2));
    yield { box, line: before, beside: true };
  } else if (isRow && !under && !icon && forKeys) yield { box: strip, line: minBy(inside, ({ box }) => box.x) as Line };

  const caption = captionedIconAt(screenText.pixels, lines, point)?.line;
  if (caption) yield { box: grow(caption.box, Math.ceil(caption.box.height / 2)), line: caption };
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

/** The words of an icon's row that a parameter chooses, or else the first, if that row is highlighted or framed. */
async function rowKeyOf(screenText: ScreenText, icon: Box, values: string[]): Promise<string | undefined> {
  const row = screenText.layout.lines
    .filter(({ box }) => isWide(box) && sameRow(box, icon) && !intersect(box, icon))
    .sort((a, b) => a.box.x - b.box.x);
  for (const line of row) for (const value of values) if (await screenText.says(line, value)) return value;
  const strip = screenText.outlineOf(icon)?.box;
  const [first] = row.filter(({ box }) => strip && encloses(strip, box) && !buttonOf(screenText, box));
  const isToolbar = strip && strip.y - screenText.pixels.box.y < 2 * strip.height;
  return first && strip && !isToolbar && strip.height <= 3 * icon.height ? screenText.sureText(first) : undefined;
}

/** The icon under the press, with the words of its row; `undefined` if there is none, or nothing tells it from its twins. */
async function describeIcon(
  screenText: ScreenText,
  vision: Vision,
  point: Point,
  values: string[],
): Promise<Description | undefined> {
  const { pixels, layout } = screenText;
  // Files of one type have the same icon, so the image must include the caption, although it could not be read.
  const icon =
    captionedIconAt(pixels, layout.lines, point)?.box ??
    [...layout.graphics, ...layout.lines].find(({ box }) => contains(grow(box, 5), point) && area(box) <= MAX_ICON_AREA)
      ?.box;
  const box = icon && intersect(grow(icon, 5), pixels.box);
  if (!icon || !box) return undefined;
  const alike = await vision.match(pixels, crop(pixels, grow(icon, 1)), 1, 0.9);
  const matches = alike.filter((match) => !isPartOfIcon(layout, match));
  const twins = matches.map((match) => ({ box: match.box, point }));
  const own = twins.find((twin) => encloses(twin.box, icon));
  if (!own) return undefined;
  // An icon that has no twin today still needs its row: some rows show their icons only under the pointer.
  const key = await rowKeyOf(screenText, icon, values);
  const kept = key ? await keepNear(screenText, twins, [key]) : [];
  if (kept.length === 1 && kept[0] === own) return { box, near: key };
  const near = twins.length > 1 ? await distinguishingText(screenText, twins, own.box) : undefined;
  if (near) return { box, near };
  return matches.filter((match) => isFlawless(match)).length > 1 ? undefined : { box };
}

const withoutColon = (text: string): string => text.replace(/\s*:$/, '');

/** The description, with `near` if it needs that; `undefined` if its words do not lead back to its box alone. */
async function prove(screenText: ScreenText, described: Description): Promise<Description | undefined> {
  const { box } = described;
  const query = wordQueryOf(described);
  const { spots } = query ? await findByWordQuery(screenText, described, query, { hint: box }) : { spots: [] };
  const own = spots.find((spot) => sameBox(spot.box, box) || contains(box, spot.point));
  if (!own) return undefined;
  if (spots.length === 1) return described;
  const near = await distinguishingText(screenText, spots, own.box);
  return near ? { ...described, near } : undefined;
}

async function describeByWords(
  screenText: ScreenText,
  point: Point,
  purpose: Purpose,
): Promise<Description | undefined> {
  for (const { box, line, ...kind } of guesses(screenText, point, purpose)) {
    const text = isWide(line.box) && (await screenText.sureText(line));
    if (!text || (kind.labelAt && isProse(text))) continue;
    const described = {
      ...kind,
      [kind.labelAt ? 'label' : 'name']: withoutColon(text),
      box: intersect(box, screenText.pixels.box) ?? box,
    };
    const proved = await prove(screenText, described);
    if (proved) return proved;
  }
  return undefined;
}

/** The number on a key. An icon may be read as a digit, so two other keys must be read as numbers too. */
async function describeKey(screenText: ScreenText, point: Point, values: string[]): Promise<Description | undefined> {
  const keys = keysAmong(screenText.layout.lines).sort(
    (a, b) => distance(pointIn(a.box), point) - distance(pointIn(b.box), point),
  );
  const numberOn = async (key: Line) => (await screenText.sureText(key))?.match(/^\d+$/)?.[0];
  const [own, ...others] = keys;
  if (!own) return undefined;
  const button = buttonOf(screenText, own.box);
  const box = button ?? grow(own.box, Math.ceil(own.box.height / 2));
  const name = contains(box, point) && (await numberOn(own));
  // A number in a row that has a name is data, and the row's name has to go with it.
  if (!name || (await rowKeyOf(screenText, own.box, values))) return undefined;
  const numbers = await Promise.all(others.slice(0, 8).map(numberOn));
  if (numbers.filter(Boolean).length < 2) return undefined;
  return prove(screenText, {
    ...(button && { role: 'push button' }),
    name,
    keypad: true,
    box: intersect(box, screenText.pixels.box) ?? box,
  });
}

/** A field that has no label beside it, and continues one that has. */
async function describeFieldLine(screenText: ScreenText, point: Point): Promise<Description | undefined> {
  const box = screenText.outlineOf(boxAt(point))?.box;
  if (!box) return undefined;
  for (const line of screenText.layout.lines.filter((it) => isWide(it.box) && it.box.y < box.y && it.box.x < box.x)) {
    const fields = linesOfField(screenText, line.box);
    const text = fields.indexOf(box) > 0 && (await screenText.sureText(line));
    if (!text || isProse(text)) continue;
    const fieldLine = { label: withoutColon(text), number: fields.indexOf(box) + 1, count: fields.length };
    return prove(screenText, { role: 'entry', fieldLine, box });
  }
  return undefined;
}

/**
 * What is under a press, from pixels alone. `point` and the box that is returned are in the coordinates of
 * `pixels.box`. Words are given only if looking for them in these same pixels leads back to the press.
 */
export async function describeAt(
  vision: Vision,
  pixels: Pixels,
  point: Point,
  purpose: Purpose = {},
): Promise<Description> {
  const { forKeys, terminal, menu, values = [] } = purpose;
  const screenText = await ScreenText.of(new Progress(TIMEOUT_MS), vision, pixels);
  const inMainPane = forKeys && !menu && isInMainPane(screenText, point, { anywhere: terminal });
  const mainPane = inMainPane
    ? ({ area: 'main', box: intersect(grow(boxAt(point), 8), pixels.box) ?? boxAt(point) } as const)
    : undefined;
  if (mainPane && terminal) return mainPane;
  return (
    (await describeKey(screenText, point, values)) ??
    (await describeByWords(screenText, point, purpose)) ??
    (await describeFieldLine(screenText, point)) ??
    mainPane ??
    (await describeIcon(screenText, vision, point, values)) ?? {
      area: 'spot',
      box: await surroundingsOf(screenText, vision, point),
    }
  );
}
