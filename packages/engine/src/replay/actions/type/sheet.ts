// Typing in a spreadsheet, which completes, converts and computes what it is given. Each cell is read back once it is committed.

import type { StepOf } from '@reprise/schema';
import { fill, paramsIn } from '@reprise/schema';
import type { Element, GridPosition, Tree } from '../../../desktop/ports/accessibility.ts';
import { focusIn } from '../../../desktop/tree/focus.ts';
import { isSheet, sheetCursor } from '../../../desktop/tree/grid.ts';
import { Failure } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import type { CellInput } from '../../../text/cell-input.ts';
import { cellInput } from '../../../text/cell-input.ts';
import { PHRASES } from '../../../text/phrases.ts';
import { excerpt } from '../../../text/quote.ts';
import type { PreparedInput } from '../../input-loop.ts';
import type { Field } from '../../ready-field.ts';
import type { RunContext } from '../../run-context.ts';
import type { StepCall } from '../action.ts';

const CURSOR_MS = 3000;

async function sheetAround({ element }: Field): Promise<Element | undefined> {
  const line = element ? [element, ...(await element.ancestors()).slice(0, 1)] : [];
  for (const it of line) if ((await it.isGrid()) && (await isSheet(it))) return it;
  return undefined;
}

/** The keys go to a sheet's cell, and not to an editor that is open in one. */
export const isSheetField = async (field: Field): Promise<boolean> => (await sheetAround(field)) !== undefined;

/** The template of each cell, with the Tab or line break that ends it. */
const cellsOf = (template: string): string[] => template.match(/[^\t\n]*[\t\n]|[^\t\n]+/g) ?? [];

/** `undefined` where the task's author decides what the cell is: there is no parameter, a raw one, or a formula around it. */
function inputFor(run: RunContext, template: string): CellInput | undefined {
  const { params = {} } = run.job.task;
  const names = paramsIn(template);
  const value = fill(template, run.values);
  if (/[\t\r\n]/.test(value))
    throw new Failure(
      'invalid_param',
      `Nothing was typed, because ${names.join(' or ')} holds a tab or a line break, which would leave the cell`,
    );
  if (!value || !names.length || names.some((name) => params[name]?.raw) || /^[=']/.test(template)) return undefined;
  const known = names.every((name) => params[name]?.default !== undefined);
  return cellInput(
    value,
    known ? fill(template, Object.fromEntries(names.map((name) => [name, params[name]?.default ?? '']))) : undefined,
  );
}

/** Reads the cell back when it is no longer being edited. */
function watchCell(
  run: RunContext,
  tree: Tree,
  sheet: Element,
  { row, column }: GridPosition,
  value: string,
  input: CellInput,
): void {
  run.typedCell = {
    async confirm(progress) {
      if (!run.windows.get(tree.window.id)) return;
      await run.windows.ping(progress, tree.window.id);
      let shown = '';
      const look = async () => {
        const now = tree.again(progress);
        const cell = await now.byId(sheet.id)?.cellAt(row, column);
        shown = (await cell?.text()) ?? '';
        if (input.isHeldBy(shown, await cell?.value())) return 'held';
        return (await (await focusIn(now))?.role()) === 'paragraph' && 'still edited';
      };
      const state = await run.watch.until(progress.within(CURSOR_MS), look);
      if (state === 'held') run.typedCell = undefined;
      if (!state)
        throw new Failure(
          'no_effect',
          `The cell was to hold ${excerpt(value)}, but the spreadsheet made ${excerpt(shown)} of it. Undo that before you save`,
        );
    },
  };
}

async function replaceFormulaWithResult({ step, performInner }: StepCall<StepOf<'type'>>): Promise<void> {
  for (const [i, name] of PHRASES.formulaToValue.entries()) {
    const isLast = i === PHRASES.formulaToValue.length - 1;
    const target = { role: isLast ? 'menu item' : 'menu', name };
    await performInner({
      action: 'click',
      window: step.window,
      target,
      effect: { popup: isLast ? 'closed' : 'opened' },
    });
  }
}

export async function typeInSheet(
  progress: Progress,
  call: StepCall<StepOf<'type'>>,
  field: Field,
): Promise<PreparedInput> {
  const { run, written } = call;
  const [tree, sheet] = [field.tree as Tree, (await sheetAround(field)) as Element];
  const cells = cellsOf(written.text).map((cell) => {
    const template = cell.replace(/[\t\n]$/, '');
    return { value: fill(template, run.values), ending: cell.slice(template.length), input: inputFor(run, template) };
  });
  return {
    expectation: undefined,
    async send(keyboard) {
      for (const { value, ending, input } of cells) {
        const position =
          input && (await run.watch.until(progress.within(CURSOR_MS), () => sheetCursor(tree.again(), sheet)));
        if (input && !position)
          throw new Failure(
            'wrong_field',
            'Nothing more was typed, because the sheet does not say which cell has the cursor',
          );
        await keyboard.type(progress, field.window, input?.keys ?? value);
        // At the end of a cell's editor, Delete removes only a completion.
        if (input) await keyboard.press(progress, field.window, 'Delete');
        if (input?.viaFormula) {
          // Alt+Enter commits the cell and leaves the cursor on it.
          await keyboard.press(progress, field.window, 'alt+Return');
          await replaceFormulaWithResult(call);
        }
        if (input && position && run.options.verify) watchCell(run, tree, sheet, position, value, input);
        if (!ending) continue;
        await keyboard.type(progress, field.window, ending);
        await run.typedCell?.confirm(progress);
      }
      run.typedAt = run.clock.now();
    },
  };
}
