// The keys of a keypad or a calendar: short texts of one size that stand in a grid.
import { createHash } from 'node:crypto';
import type { Box } from '@reprise/schema';
import { bottom, gapX, minBy, nearestInRow, right, sameRow } from './boxes.ts';
import type { Line } from './layout.ts';

/** These are multiples of the height of a key's text. */
const WIDEST_KEY = 2;
const LONGEST_PITCH = 14;
const OFF_CENTRE = 0.25;
const MIN_COLUMNS = 3;
/** A column of pixels with less ink than this is part of a gap between two letters. */
const MIN_INK = 64;

interface Columns {
  /** The middle of the first column. */
  x: number;
  pitch: number;
}

const middleOf = (box: Box): number => box.x + box.width / 2;
const isShort = ({ box }: Line): boolean => box.width <= WIDEST_KEY * box.height;
const isAsHigh = (a: Box, b: Box): boolean => Math.abs(a.height - b.height) <= Math.max(1, a.height / 8);

/** The short texts that follow the first at equal distances. */
function rowFrom(first: Line, lines: Line[]): Line[] {
  const row = [first];
  let pitch: number | undefined;
  for (let last = first; ; ) {
    const next = nearestInRow(last.box, 'right', lines);
    if (!next || row.includes(next) || !isShort(next) || !isAsHigh(first.box, next.box)) return row;
    const step = middleOf(next.box) - middleOf(last.box);
    pitch ??= step;
    if (step > LONGEST_PITCH * first.box.height || Math.abs(step - pitch) > OFF_CENTRE * first.box.height) return row;
    row.push(next);
    last = next;
  }
}

/** The stretches of a line that have ink, as boxes on the screen. */
function lettersOf({ box, ink }: Line): Box[] {
  const letters: Box[] = [];
  for (let x = 0; x < box.width; x++) {
    let inked = false;
    for (let y = 0; y < box.height && !inked; y++) inked = (ink[y * box.width + x] as number) >= MIN_INK;
    const last = letters.at(-1);
    if (inked && last && right(last) === box.x + x) last.width++;
    else if (inked) letters.push({ ...box, x: box.x + x, width: 1 });
  }
  return letters;
}

function partOf({ box: whole, ink: all, hash }: Line, box: Box): Line {
  const left = box.x - whole.x;
  const ink = new Uint8Array(box.width * box.height).map(
    (_, i) => all[Math.floor(i / box.width) * whole.width + left + (i % box.width)] as number,
  );
  return { box, ink, hash: createHash('sha1').update(`${hash} ${left} ${box.width}`).digest('base64') };
}

/**
 * A large font brings the texts of keys so close that they are laid out as one line, such as "1513". It is cut between
 * the columns, if each part is centred on one and the gaps between the parts are wider than any within them.
 */
function keysIn(line: Line, { x, pitch }: Columns): Line[] {
  const columnOf = (box: Box) => Math.round((middleOf(box) - x) / pitch);
  const isCentred = (box: Box) => Math.abs(middleOf(box) - x - columnOf(box) * pitch) <= OFF_CENTRE * box.height;
  if (isShort(line)) return isCentred(line.box) ? [line] : [];
  const parts: Box[] = [];
  let [widestWithin, narrowestBetween] = [0, Number.POSITIVE_INFINITY];
  for (const letter of lettersOf(line)) {
    const part = parts.at(-1);
    if (part && columnOf(part) === columnOf(letter)) {
      widestWithin = Math.max(widestWithin, gapX(part, letter));
      part.width = right(letter) - part.x;
    } else {
      if (part) narrowestBetween = Math.min(narrowestBetween, gapX(part, letter));
      parts.push(letter);
    }
  }
  const isCut = parts.length > 1 && narrowestBetween > widestWithin && parts.every(isCentred);
  return isCut ? parts.map((box) => partOf(line, box)).filter(isShort) : [];
}

/** The keys in a row's columns, from that row up and down to the first row that does not have two. */
function gridAround(row: Line[], lines: Line[]): Line[] {
  const [first, last] = [(row[0] as Line).box, (row.at(-1) as Line).box];
  const columns = { x: middleOf(first), pitch: (middleOf(last) - middleOf(first)) / (row.length - 1) };
  const span = { ...first, width: right(last) - first.x };
  const inSpan = lines.filter(({ box }) => gapX(span, box) < 0);
  const keys = [...row];
  for (const way of [-1, 1]) {
    for (let from = first; ; ) {
      const gapTo = ({ box }: Line) => (way > 0 ? box.y - bottom(from) : from.y - bottom(box));
      const next = minBy(
        inSpan.filter((line) => gapTo(line) > 0),
        gapTo,
      );
      if (!next || gapTo(next) > LONGEST_PITCH * first.height) break;
      const more = inSpan
        .filter(({ box }) => sameRow(box, next.box) && isAsHigh(first, box))
        .flatMap((line) => keysIn(line, columns));
      if (more.length < 2) break;
      keys.push(...more);
      from = next.box;
    }
  }
  return keys.length > row.length ? keys : [];
}

/** The texts of all keys among the lines. A keypad has at least two rows, and three keys in one of them. */
export function keysAmong(lines: Line[]): Line[] {
  const keys = new Map<string, Line>();
  const placeOf = ({ box }: Line) => `${box.x} ${box.y}`;
  for (const first of lines.filter(isShort)) {
    const row = rowFrom(first, lines);
    if (row.length < MIN_COLUMNS || row.every((line) => keys.has(placeOf(line)))) continue;
    for (const key of gridAround(row, lines)) keys.set(placeOf(key), key);
  }
  return [...keys.values()];
}
