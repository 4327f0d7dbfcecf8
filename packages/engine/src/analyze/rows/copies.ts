// A cell that was copied and pasted is typed instead. A double click takes only one word of a longer value in another
// row, and typing is read back.

import { type Frame, keysMean, targetsOf, type UiStep } from '@reprise/schema';
import { MENU_ITEMS } from '../../desktop/tree/roles.ts';
import { isInSheet } from '../../target/target.ts';
import { sameCaption, tidy } from '../../text/compare.ts';
import { AnalysisError } from '../error.ts';
import type { StepDraft } from '../steps.ts';
import { type Cell, frameOf, liesInRow, type ShownRow } from './shown-row.ts';

const PARTIAL_COPY = 'it copies what the pointer selects, which in another row may be only a part of the value';

const keysOf = (step?: UiStep): string => (step?.action === 'key' ? step.keys : '');
const isCopy = ({ step }: StepDraft) =>
  keysMean(keysOf(step), 'fillsClipboard') || ('effect' in step && step.effect?.clipboard === true);

/** The cell of which the whole text was selected. */
function copiedCell(copy: UiStep, before: UiStep | undefined, row: ShownRow): Cell | undefined {
  const texts = row.cells.map(({ text }) => text);
  const extendsSelection =
    before?.action === 'drag' ||
    /shift|ctrl\+a/.test(keysOf(before)) ||
    (before?.action === 'click' && before.modifiers);
  if (!keysMean(keysOf(copy), 'copy') || extendsSelection) return undefined;
  const click = before?.action === 'click' && !before.button ? before : undefined;
  const target = row.table.isSheet && !click?.target.cell ? targetsOf(copy)[0] : click?.target;
  if (!target || !liesInRow(target, texts)) return undefined;
  const cell = row.cells.find(({ column, text }) =>
    target.column ? sameCaption(column, target.column) : text === tidy(target.name ?? ''),
  );
  const isWhole =
    row.table.isSheet || click?.count === 3 || (click?.count === 2 && /^[\p{L}\p{N}]+$/u.test(cell?.text ?? ''));
  return isWhole ? cell : undefined;
}

/** Moves the cursor of a sheet, and changes nothing. */
const onlyMoves = (step: UiStep): boolean =>
  step.action === 'scroll' ||
  (step.action === 'click' && isInSheet(step.target) && !step.count && !step.button) ||
  (keysMean(keysOf(step), 'mayShowNothing') &&
    !keysMean(keysOf(step), 'delete') &&
    !keysMean(keysOf(step), 'backspace'));

export function typeCopiedCells(drafts: StepDraft[], row: ShownRow, frames: Frame[]): StepDraft[] {
  const isInSource = (draft: StepDraft) => frameOf(draft, frames)?.window?.id === row.table.window.id;
  const typed = new Map<StepDraft, StepDraft>();
  const needless = new Set<StepDraft | undefined>();
  const warn = (copy: StepDraft) => typed.set(copy, { ...copy, step: { ...copy.step, warning: PARTIAL_COPY } });
  for (const [i, copy] of drafts.entries()) {
    if (!isCopy(copy) || !isInSource(copy)) continue;
    const before = drafts[i - 1];
    const cell = copiedCell(copy.step, before?.step, row);
    const isFromRow = [copy, before].some(
      (it) =>
        it &&
        targetsOf(it.step).some((target) =>
          liesInRow(
            target,
            row.cells.map(({ text }) => text),
          ),
        ),
    );
    if (!cell) {
      if (row.table.isSheet && !isFromRow)
        throw new AnalysisError(
          'each: it cannot be told which cell of the sheet was copied. Click the cell before you copy it',
        );
      if (isFromRow) warn(copy);
      continue;
    }
    const end = drafts.findIndex((it, at) => at > i && isCopy(it));
    const later = drafts.slice(i + 1, end < 0 ? undefined : end);
    const pastes = later.filter(({ step }) => keysMean(keysOf(step), 'paste'));
    for (const paste of pastes) {
      const { window, target: focus, frames: from } = paste.step as Extract<UiStep, { action: 'key' }>;
      // A quick key leaves no time to read the focus. Typing right after it shows where that was.
      const next = drafts[drafts.indexOf(paste) + 1]?.step;
      const target = focus ?? (next?.action === 'type' ? next.target : undefined);
      const effect = { value: target && true, whole: frameOf(paste, frames)?.focus?.empty };
      typed.set(paste, {
        step: { action: 'type', text: cell.text, target, window, effect, frames: from },
        column: cell.column,
      });
    }
    const mayPaste = ({ step }: StepDraft) =>
      /\+(v|Insert)$/.test(keysOf(step)) ||
      (step.action === 'click' && (step.button === 'middle' || MENU_ITEMS.has(step.target.role ?? '')));
    if (!pastes.length || later.some((it) => !pastes.includes(it) && mayPaste(it))) {
      if (before?.step.action === 'click' && before.step.count === 2) warn(copy);
      continue;
    }
    needless.add(copy);
    if (!row.table.isSheet) needless.add(before);
  }
  const inSource = drafts.filter((it) => it.step.action !== 'window' && isInSource(it) && !needless.has(it));
  const moves = inSource.filter(({ step }) => onlyMoves(step));
  // Keys that move go from where the cursor is, so the moves in a sheet go all together or not at all.
  if (row.table.isSheet && moves.length === inSource.length) for (const move of moves) needless.add(move);
  return drafts.filter((it) => !needless.has(it)).map((it) => typed.get(it) ?? it);
}
