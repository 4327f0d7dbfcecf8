// Finds the rows of tables that a demonstration worked on, or took its values from.

import { type Frame, type Step, type Target, targetsOf } from '@reprise/schema';
import { ROWS, TABLES } from '../../desktop/tree/roles.ts';
import type { SeenTable } from '../../record/seen-tables.ts';
import { rowsOf } from '../../replay/sources/format.ts';
import { keyColumns } from '../../target/row-key.ts';
import { nearOf } from '../../target/target.ts';
import { tidy } from '../../text/compare.ts';
import { asWord } from '../../text/patterns.ts';
import { quote } from '../../text/quote.ts';
import { AnalysisError } from '../error.ts';
import { enteredText, type StepDraft } from '../steps.ts';

export interface Cell {
  /** Its key in a row that `read` gives. */
  column: string;
  text: string;
  /** No other row that was seen has this text in this column. */
  isOwn: boolean;
  /** All other rows have it too, as they have the words on a button. */
  isConstant: boolean;
}

export interface ShownRow {
  table: SeenTable;
  /** Those that hold anything. */
  cells: Cell[];
  /** The cell by which a person calls the row. */
  key: Cell;
  /** The texts of the other rows. */
  others: string[][];
  /** What each column holds in all rows that were seen, this row first. */
  columns: { column: string; texts: string[] }[];
  /** The frame of the first step that used the row. */
  firstUse: Frame;
}

/** A shorter value is inside a text by chance more often than because it came from the row. */
export const SHORTEST_INSIDE = 3;

export const holdsWord = (text: string, word: string): boolean => new RegExp(asWord(word), 'u').test(text);

export const frameOf = ({ step }: { step: Step }, frames: Frame[]): Frame | undefined =>
  frames.find(({ index }) => index === step.frames?.[0]);

export const isInTable = ({ cell, ancestors = [] }: Target): boolean =>
  cell !== undefined || ancestors.some(({ role }) => ROWS.has(role) || TABLES.has(role));

/** Whether the target lies in the row with these texts: the words that tell it from its twins are all of that row. */
export function liesInRow(target: Target, texts: string[]): boolean {
  const words = nearOf(target).length ? nearOf(target) : [target.name ?? target.label ?? ''];
  const isOfRow = (phrase: string) => phrase !== '' && texts.some((text) => holdsWord(text, tidy(phrase)));
  return isInTable(target) && words.every(isOfRow);
}

function rowsIn(table: SeenTable): { cells: Cell[]; others: string[][] }[] {
  const rows = rowsOf(table.headers, table.rows).map((row) =>
    Object.entries(row).map(([column, text]) => ({ column, text: tidy(String(text)) })),
  );
  return rows.map((row) => {
    const others = rows.filter((it) => it !== row).map((it) => it.map(({ text }) => text));
    const cells = row.map((cell, i) => ({
      ...cell,
      isOwn: others.every((it) => it[i] !== cell.text),
      isConstant: others.length > 0 && others.every((it) => it[i] === cell.text),
    }));
    return { cells, others };
  });
}

/** A row that came after its value was typed is the result of the work, and not its source. */
function firstUseOf(table: SeenTable, cells: Cell[], drafts: StepDraft[], frames: Frame[]): Frame | undefined {
  const texts = cells.map(({ text }) => text);
  const own = cells.filter((it) => it.isOwn && it.text);
  for (const draft of drafts) {
    const frame = frameOf(draft, frames);
    const typed = enteredText(draft.step) ?? '';
    const isTyped = own.some(
      ({ text }) => tidy(typed) === text || (text.length >= SHORTEST_INSIDE && holdsWord(typed, text)),
    );
    const isAimedAt =
      frame?.window?.id === table.window.id &&
      ['click', 'drag', 'hover', 'read', 'expect', 'adjust'].includes(draft.step.action) &&
      targetsOf(draft.step).some((it) => liesInRow(it, texts));
    const isCopied =
      draft.step.action === 'key' &&
      draft.step.effect?.clipboard &&
      frame?.window?.id === table.window.id &&
      targetsOf(draft.step).some((it) => liesInRow(it, texts));
    if (isAimedAt || isCopied) return frame;
    if (isTyped) return frame && table.at < frame.at ? frame : undefined;
  }
  return undefined;
}

/** Each row once, in the order of their first use. With `each`, only the rows that have a cell with that text. */
export function shownRows(tables: SeenTable[], drafts: StepDraft[], frames: Frame[], each?: string): ShownRow[] {
  const found = tables.flatMap((table) =>
    rowsIn(table).flatMap(({ cells, others }): ShownRow[] => {
      const [keyColumn = -1] = keyColumns(
        cells.map(({ text }) => text),
        others,
      );
      const key = each === undefined ? cells[keyColumn] : cells.find(({ text }) => text === tidy(each));
      const firstUse = key && firstUseOf(table, cells, drafts, frames);
      if (!key || !firstUse) return [];
      const columns = cells.map(({ column, text }, i) => ({
        column,
        texts: [text, ...others.map((it) => it[i] ?? '')],
      }));
      return [{ table, cells: cells.filter(({ text }) => text), key, others, columns, firstUse }];
    }),
  );
  // A value that is typed into a window is more likely to come from another one.
  const isTypedBeside = ({ table, firstUse }: ShownRow) =>
    Number(firstUse.event.type === 'text' && firstUse.window?.id === table.window.id);
  const sorted = found.toSorted((a, b) => a.firstUse.index - b.firstUse.index || isTypedBeside(a) - isTypedBeside(b));
  return sorted.filter((row, i) => !sorted.slice(0, i).some((it) => it.key.text === row.key.text));
}

/** The row that `each` names. */
export function chooseRow(tables: SeenTable[], drafts: StepDraft[], frames: Frame[], each: string): ShownRow {
  const [row] = shownRows(tables, drafts, frames, each);
  if (row) return row;
  const offers = shownRows(tables, drafts, frames).map(({ key }) => quote(key.text));
  const advice = offers.length
    ? `It worked on ${offers.join(', ')}`
    : 'Click in the row, copy from it or type one of its values, in an app that shows its table to assistive tools';
  throw new AnalysisError(`each: the recording worked on no row that has a cell ${quote(each)}. ${advice}`);
}

/** What stands between the braces for this cell. */
export function placeholderOf(variable: string, { column }: Pick<Cell, 'column'>): string {
  if (/^[A-Za-z_]\w*$/.test(column)) return `${variable}.${column}`;
  const mark = column.includes('"') ? "'" : '"';
  if (column.includes(mark) || /\{\{|\\/.test(column))
    throw new AnalysisError(`each: the header ${quote(column)} cannot be written in a placeholder`);
  return `${variable}[${mark}${column}${mark}]`;
}
