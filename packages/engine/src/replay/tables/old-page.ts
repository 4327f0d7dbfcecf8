// After a click on Next, a table goes on showing its old rows until the new ones have come.
import { paramsIn, type Step, targetsOf } from '@reprise/schema';
import { caption } from '../../text/compare.ts';
import { textOf } from '../../text/liquid.ts';
import { PHRASES } from '../../text/phrases.ts';
import type { RunContext } from '../run-context.ts';
import type { Row } from '../sources/format.ts';
import { firstWordsOf } from './rows.ts';

export interface EarlierReading {
  rows: Row[];
  /** The id of the page's element. A page that was loaded anew has another. */
  pageId?: string;
  windowId: number;
  headers: string[];
  /** When the last input before it was sent. */
  inputAt: number;
}

function wordsOf(input: Step): string {
  const [target] = targetsOf(input);
  return caption(target?.name ?? target?.label ?? (input.action === 'key' ? input.keys : ''));
}

export const isClickOnNext = (input: Step | undefined): boolean =>
  input?.action === 'click' && PHRASES.nextPage.test(wordsOf(input));

/** The rows that a loop has worked on may have changed or gone. All others are as they were. */
function showsOldRows({ rows: memory }: RunContext, before: Row[], now: Row[]): boolean {
  const isWorked = (row: Row) => memory.workedAt(row) !== undefined;
  const [old, shown] = [new Set(before.map(textOf)), new Set(now.map(textOf))];
  const worked = new Set(before.filter(isWorked).map(firstWordsOf));
  return (
    now.every((row) => old.has(textOf(row)) || worked.has(firstWordsOf(row))) &&
    before.every((row) => isWorked(row) || shown.has(textOf(row)))
  );
}

/**
 * Whether the rows that a step reads are still those from before the last input. `surely`: that input turns a page, so
 * others must come. `maybe`: it may have left the table as it was, as a search with the same result does.
 */
export function isOldPage(
  run: RunContext,
  before: EarlierReading | undefined,
  now: EarlierReading,
): 'surely' | 'maybe' | undefined {
  const input = run.lastInput;
  if (!before || !input || before.pageId !== now.pageId) return undefined;
  const rowsDoneAt = before.rows.reduce(
    (latest, row) => Math.max(latest, run.rows.workedAt(row) ?? latest),
    before.inputAt,
  );
  if (now.inputAt <= rowsDoneAt) return undefined;
  const [target] = targetsOf(input);
  const [words, turnsPage] = [wordsOf(input), isClickOnNext(input)];
  // A page may empty its table while it waits for the next rows.
  if (!now.rows.length) return turnsPage ? 'surely' : 'maybe';
  if (!showsOldRows(run, before.rows, now.rows)) return undefined;
  const isOnRow = target?.near !== undefined || paramsIn(target?.name ?? '').length > 0;
  const mayTurnPage = run.rows.isRepeating && input.action === 'click' && !isOnRow && !PHRASES.refresh.test(words);
  return turnsPage || mayTurnPage ? 'surely' : 'maybe';
}
