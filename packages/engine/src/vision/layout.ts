// Finds the lines of text, the icons and the outlines in a picture of a window, without reading anything.
import { createHash } from 'node:crypto';
import type { Box } from '@reprise/schema';
import { area, grow, shift, union } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { bottom, gapX, gapY, right, sameRow } from './boxes.ts';
import { findRegions, fractionPassing, sidesOf } from './regions.ts';
import { findSurfaces, type Outline } from './surfaces.ts';

const MIN_INK = 26;
const MIN_MARK_SIZE = 7;
const LETTER_HEIGHT = { min: 5, max: 110 };

export interface Line {
  box: Box;
  /** One byte for each pixel, from 0 (background) to 255 (text), whatever the colours were. */
  ink: Uint8Array;
  /** A hash of `ink`, so that a line that was read once is not read again at another position. */
  hash: string;
  /** The same line with the underline of its access key, as an older task may have read it. */
  underlined?: Line;
}

/** An icon or a picture. A `square` one may be a check box. */
export interface Graphic {
  box: Box;
  square: boolean;
}

/** Boxes are on the screen. */
export interface Layout {
  lines: Line[];
  graphics: Graphic[];
  outlines: Outline[];
}

interface Glyph {
  box: Box;
  label: number;
  darkest: number;
  square: boolean;
  /** Its middle is all ink, as that of a dot or a diamond is and that of no letter. */
  solid: boolean;
}

interface GlyphGroup {
  box: Box;
  surface: number;
  glyphs: Glyph[];
}

/** Goes from left to right, and merges each group into an earlier one that it fits. */
function mergeGroups(groups: GlyphGroup[], fits: (earlier: GlyphGroup, later: GlyphGroup) => boolean): GlyphGroup[] {
  const joined: GlyphGroup[] = [];
  let open: GlyphGroup[] = [];
  for (const group of groups.sort((a, b) => a.box.x - b.box.x)) {
    open = open.filter(({ box }) => group.box.x - right(box) <= Math.max(2 * box.height, 24));
    const host = open.find(
      (earlier) => (earlier.surface === group.surface || gapX(earlier.box, group.box) <= 1) && fits(earlier, group),
    );
    if (host) {
      host.box = union(host.box, group.box);
      host.glyphs.push(...group.glyphs);
    } else for (const list of [joined, open]) list.push(group);
  }
  return joined;
}

function continuesLine({ box: a }: GlyphGroup, { box: b }: GlyphGroup): boolean {
  const [short, tall] = [Math.min(a.height, b.height), Math.max(a.height, b.height)];
  return short >= LETTER_HEIGHT.min && tall <= 2.2 * short && sameRow(a, b) && gapX(a, b) <= 0.95 * tall;
}

/** Dots, accents, dashes and quotes belong to the line that they lie in. */
function isPunctuationOf({ box: a }: GlyphGroup, { box: b }: GlyphGroup): boolean {
  const [small, line] = a.height < b.height ? [a, b] : [b, a];
  if (line.height < LETTER_HEIGHT.min || small.height > 0.5 * line.height || small.width > 1.5 * line.height)
    return false;
  if (small.height > 6 && line.width < 1.3 * line.height) return false;
  return gapY(a, b) <= 0.22 * line.height && gapX(a, b) <= 0.7 * line.height;
}

const isBar = ({ width, height }: Box): boolean => height <= 2 && width >= 3 * height;

/** Whether the bar marks an access key. An underscore lies between two letters, and under none. */
function isUnderlined({ box, glyphs }: GlyphGroup, bar: Box): boolean {
  if (box.height < LETTER_HEIGHT.min || bar.width > 1.5 * box.height || gapY(box, bar) > 0.22 * box.height)
    return false;
  return glyphs.some(({ box: letter }) => bar.y >= bottom(letter) && -gapX(letter, bar) >= 0.6 * bar.width);
}

const boundsOf = (glyphs: Glyph[]): Box => glyphs.map(({ box }) => box).reduce(union);

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] as number;

/** Takes an icon or a check box off either end of a line. Unlike a letter, it is tall, pale or off the baseline. */
function splitIcons({ glyphs }: GlyphGroup): { text: Glyph[]; icons: Glyph[][] } {
  const words: Glyph[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const glyph of glyphs.sort((a, b) => a.box.x - b.box.x)) {
    if (glyph.box.x - end >= 3) words.push([]);
    words.at(-1)?.push(glyph);
    end = Math.max(end, right(glyph.box));
  }
  const isIcon = (word: Glyph[], rest: Glyph[], minGap: number): boolean => {
    const box = boundsOf(word);
    if (box.width > 1.45 * box.height || box.height > 1.6 * box.width) return false;
    if (word.some((glyph) => glyph.square && glyph.box.width === box.width)) return true;
    if (!rest.length) return false;
    const tallest = Math.max(...rest.map((glyph) => glyph.box.height));
    const gap = gapX(box, boundsOf(rest));
    const isPale = ({ darkest }: Glyph) => darkest < 0.6 * median(rest.map((glyph) => glyph.darkest));
    // The mark of a radio button keeps its size when the font grows.
    const isMark = box.height >= MIN_MARK_SIZE && box.height < 0.85 * tallest && gap >= 0.4 * tallest;
    if (isMark && (word.some(isPale) || word.every(({ solid }) => solid))) return true;
    if (gap < minGap * tallest || box.height < 0.7 * tallest) return false;
    if (word.every(isPale)) return true;
    const inOnePiece = word.some((glyph) => area(glyph.box) >= 0.7 * area(box));
    const hangs = bottom(box) - median(rest.map((glyph) => bottom(glyph.box))) >= 0.1 * tallest;
    const large = box.height >= (rest.length > 2 ? 0.95 : 1.25) * tallest && box.width >= 0.75 * box.height;
    return inOnePiece && hangs && large;
  };
  const icons: Glyph[][] = [];
  if (words[0] && isIcon(words[0], words.slice(1).flat(), 0.25)) icons.push(...words.splice(0, 1));
  const last = words.at(-1);
  if (last && isIcon(last, words.slice(0, -1).flat(), 0.5)) icons.push(...words.splice(-1));
  return { text: words.flat(), icons };
}

/** The titles of a menu bar may stand as close as a word with a descender is high, which is still far more than a space. */
function splitMenuBar(line: GlyphGroup): GlyphGroup[] {
  if (line.box.y > line.box.height) return [line];
  const ascent = median(line.glyphs.map(({ box }) => bottom(box))) - line.box.y;
  const titles: Glyph[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const glyph of line.glyphs.toSorted((a, b) => a.box.x - b.box.x)) {
    if (glyph.box.x - end >= 1.15 * ascent) titles.push([]);
    titles.at(-1)?.push(glyph);
    end = Math.max(end, right(glyph.box));
  }
  return titles.map((glyphs) => ({ ...line, box: boundsOf(glyphs), glyphs }));
}

/** Whether the box is in a corner of its surface. Erasing a rounded border leaves scraps there, which are not text. */
function inCorner(box: Box, surface: Box): boolean {
  const atSide = box.x <= surface.x || right(box) >= right(surface);
  return atSide && (box.y <= surface.y || bottom(box) >= bottom(surface));
}

/**
 * Whether the box is the stub that a group's frame leaves between its corner and its title. A minus sign may touch a
 * border too, but that border goes on above it.
 */
function isStubOfFrame(box: Box, uprights: Uint8Array, width: number): boolean {
  const hasUpright = (x: number, y: number) => uprights[y * width + x] === 1 || uprights[y * width + x + 1] === 1;
  const isCorner = (x: number) => hasUpright(x, bottom(box) + 2) && !hasUpright(x, box.y - 3);
  return box.height <= 2 && (isCorner(box.x - 2) || isCorner(right(box)));
}

export function findLayout(pixels: Pixels): Layout {
  const { width, height } = pixels.box;
  const { outlines, ink, uprights, under, bounds } = findSurfaces(pixels);
  const inked = (at: number) => (ink[at] as number) >= MIN_INK;
  const tinted = (at: number) => (ink[at] as number) >= MIN_INK / 2;
  const { labels, boxes } = findRegions(width, height, { member: inked, joins: () => true, diagonal: true });

  const darkest = new Uint8Array(boxes.length);
  labels.forEach((label, at) => {
    if (label >= 0) darkest[label] = Math.max(darkest[label] as number, ink[at] as number);
  });

  const graphics: Graphic[] = [];
  const pieces = boxes.flatMap((box, label): GlyphGroup[] => {
    const surface = under[(box.y + (box.height >> 1)) * width + box.x] as number;
    const tight = box.height > 0.8 * height;
    if (!tight && inCorner(box, bounds[surface] as Box) && box.width <= LETTER_HEIGHT.max) return [];
    if (isStubOfFrame(box, uprights, width)) return [];
    if (box.height > LETTER_HEIGHT.max) {
      graphics.push({ box, square: false });
      return [];
    }
    const equalSided = box.width >= 9 && Math.abs(box.width - box.height) <= box.width / 10;
    const square = equalSided && sidesOf(box).every((side) => fractionPassing(side, width, tinted) >= 0.68);
    const isDark = (at: number) => (ink[at] as number) >= 0.6 * (darkest[label] as number);
    const middle = grow(box, -Math.ceil(0.3 * Math.min(box.width, box.height)));
    const solid = middle.height >= 3 && sidesOf(middle).every((side) => fractionPassing(side, width, isDark) === 1);
    return [{ box, surface, glyphs: [{ box, label, square, solid, darkest: darkest[label] as number }] }];
  });
  const parts = mergeGroups(pieces, continuesLine);
  // An underline makes an O read as a Q, and makes its word so high that it reaches the next word of a menu bar.
  const underlines = parts.filter((part) => isBar(part.box) && parts.some((word) => isUnderlined(word, part.box)));
  const plain = parts.filter((part) => !underlines.includes(part));
  const groups = mergeGroups(mergeGroups(mergeGroups(plain, isPunctuationOf), isPunctuationOf), continuesLine);

  const toLine = (glyphs: Glyph[]): Line => {
    const box = boundsOf(glyphs);
    const own = new Set(glyphs.map(({ label }) => label));
    const patch = new Uint8Array(box.width * box.height).map((_, i) => {
      const at = (box.y + Math.floor(i / box.width)) * width + box.x + (i % box.width);
      return labels[at] === -1 || own.has(labels[at] as number) ? (ink[at] as number) : 0;
    });
    const full = patch.reduce((a, b) => Math.max(a, b));
    const normalized = patch.map((value) => (value * 255) / full);
    return {
      box,
      ink: normalized,
      hash: createHash('sha1').update(`${box.width} `).update(normalized).digest('base64'),
    };
  };
  const texts = groups.flatMap((group): GlyphGroup[] => {
    if (group.box.height < LETTER_HEIGHT.min) return [];
    const { text, icons } = splitIcons(group);
    for (const icon of icons) graphics.push({ box: boundsOf(icon), square: icon.some(({ square }) => square) });
    return text.length ? [{ ...group, box: boundsOf(text), glyphs: text }] : [];
  });
  const lines = mergeGroups(texts, continuesLine)
    .flatMap(splitMenuBar)
    .filter(({ box }) => box.width > 3)
    .map((line): Line => {
      const bars = underlines.filter(({ box }) => isUnderlined(line, box)).flatMap(({ glyphs }) => glyphs);
      return { ...toLine(line.glyphs), underlined: bars.length ? toLine([...line.glyphs, ...bars]) : undefined };
    });
  const onScreen = <T extends { box: Box }>(items: T[]) =>
    items.map((it) => ({ ...it, box: shift(it.box, pixels.box) }));
  return { lines: onScreen(lines), graphics: onScreen(graphics), outlines: onScreen(outlines) };
}
