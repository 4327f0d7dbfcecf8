import type { Box, Candidate, Target } from '@reprise/schema';
import { shift } from '../geometry.ts';
import type { Progress } from '../progress.ts';
import { least, sameRow } from '../vision/boxes.ts';
import { type Clue, clueOf, findByClue, keepNear, nearOf, type Place } from '../vision/find.ts';
import { decode } from '../vision/images.ts';
import { OutOfTime, Scene } from '../vision/scene.ts';
import type { Vision } from '../vision/vision.ts';
import { isReadable } from '../vision/words.ts';
import { likeness } from '../words.ts';
import type { Locator, Miss, Search, Sighting } from './locator.ts';

/** Where a target may lie, on the screen. One written by hand may be in an open menu without saying so. */
export function areasOf({ target, window, popups }: Search): Box[] {
  const open = popups.map(({ box }) => box);
  if (target.popup) return open;
  return target.box ? [window.box] : [...open, window.box];
}

export const recordedBox = ({ target, window }: Search): Box | undefined => target.box && shift(target.box, window.box);

/** A locator that works on pixels. Running out of time in the middle of a look tells nothing of the target. */
export function pixelLocator(name: Locator['name'], locate: Locator['locate']): Locator {
  return {
    name,
    locate: (progress, search) =>
      locate(progress, search).catch((error) => {
        if (error instanceof OutOfTime) return { kind: 'unready', note: error.message };
        throw error;
      }),
  };
}

/** Whether the recorded pixels show the words; `undefined` if they cannot say. */
async function showedWords(progress: Progress, vision: Vision, search: Search, { text }: Clue) {
  if (!search.image || search.retargeted) return undefined;
  const recorded = await Scene.of(progress, vision, await decode(search.image));
  return (await recorded.find(text)).length > 0;
}

function nearest(scenes: Scene[], text: string): Candidate[] {
  return scenes
    .flatMap((scene) => scene.seen())
    .map(({ text: name, box }) => ({
      locator: 'ocr' as const,
      name,
      box,
      score: Number(likeness(name, text).toFixed(2)),
    }))
    .filter(({ score }) => score >= 0.3)
    .sort((a, b) => b.score - a.score)
    .slice(0, 5);
}

/** Applies `near`, and says why if that leaves no place or several. */
export async function onlyOne<T extends Place>(
  locator: Locator['name'],
  scene: Scene,
  places: T[],
  { name, near }: { name: string; near: Target['near'] },
): Promise<T | Miss> {
  const texts = nearOf({ near });
  const unreadable = texts.find((text) => !isReadable(text));
  if (unreadable) return { kind: 'ambiguous', note: `"${unreadable}", which sets it apart, cannot be read` };
  const kept = await keepNear(scene, places, texts);
  if (kept.length === 1) return kept[0] as T;
  const candidates = (kept.length ? kept : places).slice(0, 10).map(({ box }): Candidate => {
    const row = scene.seen().filter((line) => sameRow(line.box, box) && line.text !== name);
    return { locator, name, box, near: least(row, (line) => -likeness(line.text, texts[0] ?? ''))?.text };
  });
  if (kept.length) return { kind: 'ambiguous', note: `${kept.length} places show "${name}"`, candidates };
  return { kind: 'absent', note: `no "${name}" is near "${texts.join('", "')}"`, candidates };
}

/** What the words on the screen say of a target. The weaker locators ask too, since none may overrule it. */
export async function sightByWords(progress: Progress, vision: Vision, search: Search): Promise<Sighting> {
  const { target, desktop } = search;
  const areas = areasOf(search);
  if (!areas.length) return { kind: 'absent', note: 'no menu or list is open' };
  const clue = clueOf(target);
  if (!clue) return { kind: 'blind', note: 'the target has no words' };
  if (!isReadable(clue.text)) return { kind: 'blind', note: `"${clue.text}" is not in letters that OCR reads` };
  const showed =
    clue.kind === 'words' || clue.kind === 'field' ? await showedWords(progress, vision, search, clue) : undefined;
  if (clue.kind === 'words' && showed === false)
    return { kind: 'blind', note: `it never showed the words "${clue.text}"` };

  const scenes: Scene[] = [];
  let seen = false;
  for (const area of areas) {
    const scene = await Scene.of(progress, vision, await desktop.display.screen.capture(area));
    scenes.push(scene);
    const finding = await findByClue(scene, target, clue, { hint: recordedBox(search), placeholder: showed !== false });
    seen ||= finding.seen;
    if (!finding.places.length) continue;
    const place = await onlyOne('ocr', scene, finding.places, { name: clue.text, near: target.near });
    if ('kind' in place) return place;
    return { kind: 'found', ...place, confidence: 'medium' };
  }
  // A look-alike field would pass for this one by its pixels, so the weaker locators get no turn here either.
  if (seen) return { kind: 'absent', note: `"${clue.text}" is there, but nothing that it stands for is beside it` };
  const candidates = nearest(scenes, clue.text);
  const illegible = scenes.every((scene) => scene.isIllegible());
  if (illegible && !candidates.length) return { kind: 'blind', note: 'the text there cannot be read' };
  return { kind: 'absent', note: `the words "${clue.text}" are not there`, candidates };
}

/** Finds a target by the words on it or beside it. */
export const ocrLocator = (vision: Vision): Locator =>
  pixelLocator('ocr', (progress, search) => sightByWords(progress, vision, search));
