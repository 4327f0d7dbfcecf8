import type { Candidate } from '@reprise/schema';
import type { Progress } from '../../progress.ts';
import { likeness } from '../../text/compare.ts';
import type { WordQuery } from '../../vision/find.ts';
import { findByWordQuery, wordQueryOf } from '../../vision/find.ts';
import { decode } from '../../vision/images.ts';
import { ScreenText } from '../../vision/screen-text.ts';
import type { Vision } from '../../vision/vision.ts';
import type { LocateResult, Locator, Search } from '../locator.ts';
import { areasOf, onlyOne, pixelLocator, recordedBox } from '../pixel-locator.ts';

/** Whether the recorded pixels show the words; `undefined` if they cannot say. */
async function showedWords(progress: Progress, vision: Vision, search: Search, { kind, text }: WordQuery) {
  if (!search.image || search.retargeted) return undefined;
  // Such a name was read from the whole window. A tight crop of a shaded button may not give it again.
  if (kind === 'words' && !search.target.ancestors) return true;
  const recorded = await ScreenText.of(progress, vision, await decode(search.image));
  return (await recorded.find(text)).length > 0;
}

function nearest(screenTexts: ScreenText[], text: string): Candidate[] {
  return screenTexts
    .flatMap((screenText) => screenText.seen())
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

/** What the words on the screen say of a target. The weaker locators ask too, since none may overrule it. */
export async function findByWords(progress: Progress, vision: Vision, search: Search): Promise<LocateResult> {
  const { target, desktop } = search;
  const areas = areasOf(search);
  if (!areas.length) return { kind: 'absent', note: 'no menu or list is open' };
  if ((target.table || target.tableOfTwo) && !search.twinBoxes)
    return { kind: 'ambiguous', note: 'pixels cannot tell its table from the other one' };
  if (target.colour) return { kind: 'blind', note: 'only its colour tells it from its twins' };
  const query = wordQueryOf(target);
  if (!query) return { kind: 'blind', note: 'the target has no words' };
  if (!vision.canRead(query.text))
    return {
      kind: 'blind',
      note: `"${query.text}" is not in letters that OCR reads: add its language to REPRISE_OCR_LANGUAGES`,
      explains: true,
    };
  const showed =
    query.kind === 'words' || query.kind === 'field' ? await showedWords(progress, vision, search, query) : undefined;
  if (query.kind === 'words' && showed === false)
    return { kind: 'blind', note: `it never showed the words "${query.text}"` };

  const screenTexts: ScreenText[] = [];
  let seen = false;
  for (const area of areas) {
    const screenText = await ScreenText.of(progress, vision, await desktop.display.screen.capture(area));
    screenTexts.push(screenText);
    const finding = await findByWordQuery(screenText, target, query, {
      hint: recordedBox(search),
      placeholder: showed !== false,
    });
    seen ||= finding.seen;
    if (!finding.spots.length) continue;
    const place = await onlyOne('ocr', screenText, finding.spots, { name: query.text, near: target.near });
    if ('kind' in place) return place;
    return { kind: 'found', ...place, confidence: 'medium' };
  }
  if (seen && query.kind === 'line')
    return { kind: 'absent', note: `"${query.text}" has another number of lines now, or that line holds text` };
  // A look-alike field would pass for this one by its pixels, so the weaker locators get no turn here either.
  if (seen)
    return {
      kind: 'absent',
      note: `"${query.text}" is there, but no ${query.kind === 'value' ? 'value' : 'field'} is beside it`,
    };
  const candidates = nearest(screenTexts, query.text);
  const illegible = screenTexts.every((screenText) => screenText.isIllegible());
  if (illegible && !candidates.length) return { kind: 'blind', note: 'the text there cannot be read' };
  return { kind: 'absent', note: `the words "${query.text}" are not there`, candidates };
}

/** Finds a target by the words on it or beside it. */
export const ocrLocator = (vision: Vision): Locator =>
  pixelLocator('ocr', (progress, search) => findByWords(progress, vision, search));
