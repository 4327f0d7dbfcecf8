// Finds a target in a picture of a window by its words.
import type { Box, Point, Target } from '@reprise/schema';
import { contains, grow, intersect, pointIn, union } from '../geometry.ts';
import { says } from '../text/ocr.ts';
import { isBlankAfter } from './blanks.ts';
import { right, sameRow } from './boxes.ts';
import { buttonOf, candidateMarkedBy, toggleFor, valueFor } from './controls.ts';
import { lineOfField } from './field-lines.ts';
import { fieldAround, fieldsFor } from './fields.ts';
import { keysAmong } from './keypad.ts';
import type { ScreenText } from './screen-text.ts';

const FIELDS = new Set(['entry', 'text', 'password text', 'spin button', 'combo box', 'editbar', 'date editor']);
const TOGGLES = new Set(['check box', 'radio button', 'switch']);

export interface Spot {
  box: Box;
  point: Point;
}

/**
 * The text to look for, and where the target is in relation to it: it is those words, or their field, a later line of
 * that field, their toggle or their value.
 */
export interface WordQuery {
  kind: 'words' | 'field' | 'line' | 'toggle' | 'value';
  text: string;
}

export function wordQueryOf({ role = '', name, label, byLabel, fieldLine }: Target): WordQuery | undefined {
  const words = label?.trim() || name?.trim();
  if (!words) return fieldLine && { kind: 'line', text: fieldLine.label };
  if (FIELDS.has(role)) return { kind: 'field', text: words };
  if (byLabel) return label ? { kind: 'value', text: words } : undefined;
  if (TOGGLES.has(role) || (role === 'toggle button' && !name)) return { kind: 'toggle', text: name?.trim() || words };
  if (name?.trim()) return { kind: 'words', text: name.trim() };
  return role ? undefined : { kind: 'field', text: words };
}

const awayFromEdges = (fraction: number) => Math.min(0.9, Math.max(0.1, fraction));

/** The rest of each line that starts with the label and a colon, or a gap that is wider than a space. */
async function valuesAfter(screenText: ScreenText, label: string): Promise<Box[]> {
  const values: Box[] = [];
  for (const line of screenText.layout.lines.filter(({ box }) => box.width > 0.25 * label.length * box.height)) {
    const words = await screenText.read(line);
    const gaps = words.map((word, i) => (words[i + 1]?.from ?? word.to) - word.to);
    const setOff = (i: number) =>
      (gaps[i] ?? 0) >= Math.max(0.65 * line.box.height, ...gaps.slice(0, i).map((gap) => 1.5 * gap));
    const end = words.findIndex(
      ({ text }, i) => (text.endsWith(':') || setOff(i)) && says(words.slice(0, i + 1), label),
    );
    const x = line.box.x + (words[end + 1]?.from ?? line.box.width);
    if (end >= 0 && x < right(line.box)) values.push({ ...line.box, x, width: right(line.box) - x });
  }
  return values;
}

/** The blank after some words, as far from their start as the recorded press was. The recorded box ends at the press. */
function spotAfter(screenText: ScreenText, words: Box, { box }: Target): Spot | undefined {
  const offset = box ? box.width - box.height / 2 : 0;
  const x = Math.round(Math.max(words.x + offset, right(words) + words.height / 2 + 1));
  return isBlankAfter(screenText, words, x) ? { box: words, point: { x, y: pointIn(words).y } } : undefined;
}

/** A drawing program takes a press only on the ink of a letter. The recorded box has half a line's height around it. */
function onSameLetter(words: Box, { box, point: press }: Target): Spot | undefined {
  const padded = grow(words, Math.ceil(words.height / 2));
  const point = pointIn(padded, press);
  const isSameSize = box && Math.abs(box.width - padded.width) <= 2 && Math.abs(box.height - padded.height) <= 2;
  return isSameSize && contains(words, point) ? { box: words, point } : undefined;
}

/** A lone digit may be anything, such as the display of a calculator, so it counts only on a key. */
async function findKeys(screenText: ScreenText, text: string, hint?: Box): Promise<Box[]> {
  const { lines } = screenText.layout;
  const keys = keysAmong(lines);
  const grid = keys.length ? keys.map(({ box }) => box).reduce(union) : screenText.pixels.box;
  const isMissedKey = (box: Box) => intersect(grid, box) && !keys.some((key) => intersect(key.box, box));
  const others = text.length > 1 ? lines.filter(({ box }) => isMissedKey(box)) : [];
  return screenText.find(text, hint, [...keys, ...others]);
}

export interface WordMatches {
  /** Every spot that the words lead to, before `near` is applied. */
  spots: Spot[];
  /** Whether the words themselves were seen. */
  seen: boolean;
}

/** `hint` is where to start reading. With `placeholder`, a field is also found by the words inside it. */
export async function findByWordQuery(
  screenText: ScreenText,
  target: Target,
  { kind, text }: WordQuery,
  { hint, placeholder }: { hint?: Box; placeholder?: boolean } = {},
): Promise<WordMatches> {
  const hits = await (target.keypad ? findKeys(screenText, text, hint) : screenText.find(text, hint));
  const atRecordedPoint = (box: Box): Spot => ({
    box,
    point: pointIn(box, { x: awayFromEdges(target.point?.x ?? 0.5), y: 0.5 }),
  });
  const centred = (box: Box): Spot => ({ box, point: pointIn(box) });
  const found = (spots: Spot[]) => ({ spots, seen: hits.length > 0 });

  if (kind === 'value') {
    const values = hits.length
      ? hits.flatMap((hit) => valueFor(screenText, hit) ?? [])
      : await valuesAfter(screenText, text);
    return found(values.map(atRecordedPoint));
  }
  if (kind === 'line') {
    const { fieldLine } = target;
    return found(
      hits.flatMap((hit) => (fieldLine && lineOfField(screenText, hit, fieldLine)) ?? []).map(atRecordedPoint),
    );
  }
  if (kind === 'field') {
    const labels = hits.filter((hit) => !buttonOf(screenText, hit) || screenText.outlineOf(hit)?.bordered === false);
    const outside = labels.filter((hit) => !fieldAround(screenText, hit));
    const fieldsOf = (some: Box[]) => some.flatMap((hit) => fieldsFor(screenText, hit, target));
    const inside = placeholder && !target.labelAt ? hits.flatMap((hit) => fieldAround(screenText, hit) ?? []) : [];
    // Words inside an outline are usually a value or a placeholder. They are tried as a label last, for forms that are
    // a grid of cells.
    const fields = [fieldsOf(outside), inside, fieldsOf(labels)].find((some) => some.length) ?? [];
    return found([...new Set(fields)].map(atRecordedPoint));
  }
  if (kind === 'toggle') {
    const toggles = hits.flatMap((hit) => toggleFor(screenText, hit, target.role) ?? []);
    return found((toggles.length ? toggles : hits).map(centred));
  }
  if (target.beside) return found(hits.flatMap((hit) => spotAfter(screenText, hit, target) ?? []));
  const buttons = hits.flatMap((hit) => {
    const box = buttonOf(screenText, hit);
    return box ? [{ box, point: pointIn(hit) }] : [];
  });
  if (target.role?.endsWith('button') && buttons.length && !target.near) return found(buttons);
  const plain = (hit: Box) => (target.role ? centred(hit) : (onSameLetter(hit, target) ?? atRecordedPoint(hit)));
  return found(hits.map((hit) => buttons.find(({ box }) => box === buttonOf(screenText, hit)) ?? plain(hit)));
}

/** Keeps the spots that every one of the `near` texts belongs to. */
export async function keepNear<T extends Spot>(screenText: ScreenText, spots: T[], near: string[]): Promise<T[]> {
  const candidates = spots.map(({ box }) => box);
  let kept = spots;
  for (const text of near) {
    if (!kept.length) break;
    const rows = screenText.layout.lines.filter((line) => kept.some(({ box }) => sameRow(box, line.box)));
    const onRows = await screenText.find(text, kept[0]?.box, rows);
    const hits = onRows.length ? onRows : await screenText.find(text, kept[0]?.box);
    const owners = hits.map((hit) => candidateMarkedBy(screenText, hit, candidates));
    kept = kept.filter(({ box }) => owners.includes(box));
  }
  return kept;
}
