// Picks, from all that a window came to say after an input, the lines that tell of success.

import type { ContentChange, ShownLine, Target } from '@reprise/schema';
import { nearOf } from '../../target/target.ts';
import { asWord, blankNumbers } from '../../text/patterns.ts';
import type { Commit } from './commits.ts';

export interface NewLine extends ShownLine {
  tookMs: number;
  afterMove?: boolean;
}

/** A message that goes by itself stays at least this long. "Saving" usually goes sooner. */
const SHORTEST_MESSAGE_MS = 1500;
/** With more new lines than this, the window shows something else altogether, and most of them are not news. */
const FEW_LINES = 3;
const SMALL_PAGE_LINES = 8;

const isSentence = (text: string): boolean => /\S \S.*[^.][.!。]$/u.test(text);

/** The lines that came in these changes, and stayed to their end or for long enough to be read. */
function newLines(changes: ContentChange[], from: string): NewLine[] {
  const removed = new Set<string>();
  let lines: NewLine[] = [];
  const passing: NewLine[] = [];
  for (const { at, added, removed: gone, afterMove, url } of changes) {
    const tookMs = Date.parse(at) - Date.parse(from);
    const going = lines.filter(({ text }) => gone.includes(text));
    if (url) passing.length = 0;
    else passing.push(...going.filter((it) => tookMs - it.tookMs >= SHORTEST_MESSAGE_MS));
    for (const text of gone) if (!going.some((it) => it.text === text)) removed.add(blankNumbers(text));
    lines = [...lines.filter((it) => !going.includes(it)), ...added.map((it) => ({ ...it, tookMs, afterMove }))];
  }
  // A counter or a clock that only changed its number is no news, unless the app announces it.
  const isNews = ({ text, kind }: NewLine) =>
    /\p{L}{2}/u.test(blankNumbers(text)) &&
    !text.endsWith('...') &&
    (kind === 'announcement' || !removed.has(blankNumbers(text)));
  const lasting = lines.filter(isNews);
  return lasting.some(({ kind }) => kind !== 'cell')
    ? lasting
    : [...passing.filter((it) => it.kind !== 'cell' && isNews(it)), ...lasting];
}

/**
 * The best line, and the last message if that came later: "The upload has started." is not yet "The site is live.".
 * `values` are what the person had typed or chosen. In the middle of a visit to an app, only a plain message counts.
 */
export function linesOfSuccess(changes: ContentChange[], { from, endsVisit }: Commit, values: string[]): NewLine[] {
  const all = newLines(changes, from);
  const lines = all.filter(({ kind }) => kind !== 'cell');
  const count = changes.some((it) => it.addedMore) ? Number.POSITIVE_INFINITY : lines.length;
  const tellsValue = ({ text }: NewLine) =>
    values.some((value) => value.length > 2 && new RegExp(asWord(value), 'u').test(text));
  const isMessage = (it: NewLine) => isSentence(it.text) && it.kind !== 'data';
  const always: ((line: NewLine) => boolean)[] = [
    (it) => it.kind === 'announcement' && !it.afterMove && count <= FEW_LINES,
    (it) => isMessage(it) && !it.afterMove && count <= FEW_LINES,
  ];
  const atTheEnd: typeof always = [
    (it) => it.kind === 'announcement',
    (it) => isSentence(it.text) && tellsValue(it),
    (it) => isMessage(it) && count <= SMALL_PAGE_LINES,
    (it) => it.kind !== 'data' && !it.afterMove && count <= FEW_LINES,
  ];
  const tests = [...always, ...(endsVisit ? atTheEnd : [])];
  const best = tests.map((test) => lines.find(test)).find(Boolean);
  // With no message, a new row that holds what was typed is the outcome.
  if (!best) return endsVisit ? all.filter((it) => values.includes(it.text)).slice(0, 1) : [];
  const last = lines.findLast((it) => (it.kind === 'announcement' || isMessage(it)) && tests.some((test) => test(it)));
  return last && last.tookMs > best.tookMs && last.text !== best.text ? [best, last] : [best];
}

/** The words of a target's row, if they went away and nothing else took the page's place. */
export function lineThatWent(changes: ContentChange[], targets: Target[]): string | undefined {
  if (changes.some((it) => it.url || it.addedMore)) return undefined;
  const balance = (text: string) =>
    changes.reduce(
      (sum, it) => sum + Number(it.added.some((line) => line.text === text)) - Number(it.removed.includes(text)),
      0,
    );
  return targets
    .flatMap(nearOf)
    .find((words) => changes.some((it) => it.removed.includes(words)) && balance(words) < 0);
}
