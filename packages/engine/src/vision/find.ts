// Finds a target in a scene by its words.
import type { Box, Point, Target } from '@reprise/schema';
import { pointIn } from '../geometry.ts';
import { right, sameRow } from './boxes.ts';
import { buttonOf, fieldFor, fieldRound, toggleFor, twinOf, valueFor } from './controls.ts';
import type { Scene } from './scene.ts';
import { says } from './words.ts';

const FIELDS = new Set(['entry', 'text', 'password text', 'spin button', 'combo box', 'editbar', 'date editor']);
const TOGGLES = new Set(['check box', 'radio button', 'switch']);

export interface Place {
  box: Box;
  point: Point;
}

/** How a target's words lead to it. */
export interface Clue {
  kind: 'words' | 'field' | 'toggle' | 'value';
  text: string;
}

export function clueOf({ role = '', name, label, byLabel }: Target): Clue | undefined {
  const beside = label?.trim() || name?.trim();
  if (!beside) return undefined;
  if (FIELDS.has(role)) return { kind: 'field', text: beside };
  if (byLabel) return label ? { kind: 'value', text: beside } : undefined;
  if (TOGGLES.has(role) || (role === 'toggle button' && !name)) return { kind: 'toggle', text: name?.trim() || beside };
  if (name?.trim()) return { kind: 'words', text: name.trim() };
  return role ? undefined : { kind: 'field', text: beside };
}

export const nearOf = (target: Target): string[] => [target.near ?? []].flat().filter((text) => text.trim());

const within = (fraction: number) => Math.min(0.9, Math.max(0.1, fraction));

/** The rest of each line that starts with the label and a colon, or a gap that is wider than a space. */
async function valuesAfter(scene: Scene, label: string): Promise<Box[]> {
  const values: Box[] = [];
  for (const line of scene.layout.lines.filter(({ box }) => box.width > 0.25 * label.length * box.height)) {
    const words = await scene.read(line);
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

export interface Finding {
  /** Every place that the words lead to, before `near` is applied. */
  places: Place[];
  /** Whether the words themselves were seen. */
  seen: boolean;
}

/** `placeholder`: a field may be known by the words inside it. */
export async function findByClue(
  scene: Scene,
  target: Target,
  { kind, text }: Clue,
  { hint, placeholder }: { hint?: Box; placeholder?: boolean } = {},
): Promise<Finding> {
  const hits = await scene.find(text, hint);
  const pressed = (box: Box): Place => ({ box, point: pointIn(box, { x: within(target.point?.x ?? 0.5), y: 0.5 }) });
  const centred = (box: Box): Place => ({ box, point: pointIn(box) });
  const found = (places: Place[]) => ({ places, seen: hits.length > 0 });

  if (kind === 'value') {
    const values = hits.length ? hits.flatMap((hit) => valueFor(scene, hit) ?? []) : await valuesAfter(scene, text);
    return found(values.map(pressed));
  }
  if (kind === 'field') {
    const buttons = target.role === 'combo box';
    const labels = hits.filter((hit) => !buttonOf(scene, hit) || scene.frameOf(hit)?.bordered === false);
    const outside = labels.filter((hit) => !fieldRound(scene, hit));
    const fieldsOf = (some: Box[]) => some.flatMap((hit) => fieldFor(scene, hit, { buttons }) ?? []);
    const inside = placeholder ? hits.flatMap((hit) => fieldRound(scene, hit) ?? []) : [];
    // Words in a frame are a value or a placeholder, unless the form is a grid of cells.
    const fields = [fieldsOf(outside), inside, fieldsOf(labels)].find((some) => some.length) ?? [];
    return found([...new Set(fields)].map(pressed));
  }
  if (kind === 'toggle') {
    const toggles = hits.flatMap((hit) => toggleFor(scene, hit, target.role) ?? []);
    return found((toggles.length ? toggles : hits).map(centred));
  }
  const buttons = hits.flatMap((hit) => {
    const box = buttonOf(scene, hit);
    return box ? [{ box, point: pointIn(hit) }] : [];
  });
  if (target.role?.endsWith('button') && buttons.length && !target.near) return found(buttons);
  const plain = target.role ? centred : pressed;
  return found(hits.map((hit) => buttons.find(({ box }) => box === buttonOf(scene, hit)) ?? plain(hit)));
}

/** The places that every one of the texts sets apart. */
export async function keepNear<T extends Place>(scene: Scene, places: T[], near: string[]): Promise<T[]> {
  const twins = places.map(({ box }) => box);
  let kept = places;
  for (const text of near) {
    if (!kept.length) break;
    const rows = scene.layout.lines.filter((line) => kept.some(({ box }) => sameRow(box, line.box)));
    const onRows = await scene.find(text, kept[0]?.box, rows);
    const hits = onRows.length ? onRows : await scene.find(text, kept[0]?.box);
    const owners = hits.map((hit) => twinOf(scene, hit, twins));
    kept = kept.filter(({ box }) => owners.includes(box));
  }
  return kept;
}
