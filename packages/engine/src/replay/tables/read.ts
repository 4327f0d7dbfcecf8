// Reads a table from a window's tree. Pixels are never used, because they cannot show that all of a table was seen.
import type { StepOf, Target, Value } from '@reprise/schema';
import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { pageIn } from '../../desktop/tree/content.ts';
import { headersOfTable, type ShownRow } from '../../desktop/tree/table-content/content.ts';
import { windowName } from '../../desktop/windows.ts';
import { Failure } from '../../failure.ts';
import { observe } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { twinsOf } from '../../target/match.ts';
import { roleOf } from '../../target/target.ts';
import { sameCaption } from '../../text/compare.ts';
import { isRowOfTotals } from '../../text/table-file/totals.ts';
import type { StepCall } from '../actions/action.ts';
import { readyWindow, resolveWindow } from '../ready-window.ts';
import type { RunContext } from '../run-context.ts';
import { awaitSettled } from '../settled.ts';
import { type Row, rowsOf } from '../sources/format.ts';
import { isClickOnNext, isOldPage } from './old-page.ts';
import { MAY_HAVE_MOVED_UP } from './page-shifts.ts';
import { readWholeTable, TableChanged } from './whole.ts';

/** How long other rows are waited for, where the last input need not bring any. */
const SAME_ROWS_MS = 2000;

async function tablesIn(tree: Tree, { column, name, label, ...target }: Target): Promise<Element[]> {
  const root = (await pageIn(tree)) ?? tree.frame;
  const role = roleOf(target) || 'table';
  // Toolkits differ in which of these they call a list with columns.
  const roles = role === 'table' ? ['table', 'tree table', ...(tree.quirks.showsWebPages ? [] : ['tree'])] : [role];
  const fitting: Element[] = [];
  for (const it of new Set((await Promise.all(roles.map((role) => twinsOf([root], { role, name, label })))).flat())) {
    if (!roles.includes(await it.role()) || (await it.attributes())['layout-guess']) continue;
    if (!column || (await headersOfTable(it)).some((header) => sameCaption(header, column))) fitting.push(it);
  }
  return fitting;
}

async function ambiguity(tables: Element[]): Promise<Failure> {
  const headers = await Promise.all(
    tables.map(async (it) => (await headersOfTable(it)).filter(Boolean).join(', ') || 'no headers'),
  );
  return new Failure(
    'target_ambiguous',
    `${tables.length} tables fit (${headers.join('; ')}). Give the target a column that only one of them has, or a name`,
  );
}

/** Browsers do not tell which rows are a table's foot, so totals are known by their words. */
function withoutTotals(progress: Progress, shown: ShownRow[]): ShownRow[] {
  const rows = [...shown];
  while (rows.length > 1 && isRowOfTotals(rows.at(-1)?.cells ?? []))
    progress.log(`The row of "${rows.pop()?.cells.find(Boolean)}" is left out`);
  return rows;
}

const keyed = (headers: string[], rows: ShownRow[]): Row[] =>
  rowsOf(
    headers,
    rows.map(({ cells }) => cells),
  );

/** After a loop has worked on the rows of a page, notes which have left it and which have come, if it is still in front. */
export async function lookAgainAtPage(progress: Progress, run: RunContext, list: Value[]): Promise<void> {
  const [step, before] = [...run.readings].find(([, { rows }]) => rows.some((row) => row === list[0])) ?? [];
  const { pageShifts } = run;
  if (!pageShifts || !step || !before || resolveWindow(run)?.id !== before.windowId) return;
  const look = async () => {
    await awaitSettled(progress, run);
    const tree = await run.desktop.accessibility.look(progress, await readyWindow(progress, run, undefined));
    for (const table of tree ? await tablesIn(tree, {}) : []) {
      if (!tree || `${await headersOfTable(table)}` !== `${before.headers}`) continue;
      const { headers, rows } = await readWholeTable(progress, run, tree, table);
      return pageShifts.noteWorked(step, before.rows, keyed(headers, withoutTotals(progress, rows)));
    }
  };
  await observe(look()).catch((error: unknown) => {
    if (!(error instanceof TableChanged)) throw error;
  });
}

export async function readScreenTable(
  progress: Progress,
  { run, step, written }: StepCall<StepOf<'read'>>,
  target: Target,
): Promise<Row[]> {
  let trouble = new Failure('target_not_found', 'No table was found in time');
  let oldSince: number | undefined;
  let looked = false;
  const look = async () => {
    if (looked && progress.expired) return undefined;
    looked = true;
    await readyWindow(progress, run, step.window);
    await awaitSettled(progress, run).catch((error: unknown) =>
      Promise.reject(oldSince !== undefined && progress.expired ? trouble : error),
    );
    const window = await readyWindow(progress, run, step.window);
    const tree = await run.desktop.accessibility.look(progress, window);
    const tables = tree ? await tablesIn(tree, target) : [];
    if (tables.length > 1) throw await ambiguity(tables);
    if (!tree || !tables[0]) {
      const lack = tree
        ? `has no such table${target.column ? ` with a column "${target.column}"` : ''}`
        : 'shows no accessibility tree, so no table can be read from it';
      trouble = new Failure('target_not_found', `${windowName(window)} ${lack}`);
      return undefined;
    }
    const content = await readWholeTable(progress, run, tree, tables[0]).catch((error: unknown) => {
      if (error instanceof TableChanged) trouble = error;
      else if (oldSince === undefined || !progress.expired) throw error;
    });
    if (!content) return undefined;
    const [{ headers }, rows] = [content, withoutTotals(progress, content.rows)];
    const reading = {
      rows: keyed(headers, rows),
      headers,
      windowId: window.id,
      pageId: (await pageIn(tree))?.id,
      inputAt: run.inputAt,
    };
    run.rows.noteElements(
      reading.rows,
      rows.map(({ element }) => element?.id),
    );
    const isOld = isOldPage(run, run.readings.get(written), reading);
    if (!isOld) return reading;
    oldSince ??= run.clock.now();
    trouble = new Failure(
      'no_effect',
      'The table shows no other rows than before the last input, so its next page was not read',
    );
    if (isOld === 'surely' || run.clock.now() - oldSince < SAME_ROWS_MS) return undefined;
    progress.log('The last input brought no other rows');
    return reading;
  };
  const reading = await run.watch.until(progress, look, () => `for the table. ${trouble.message}`);
  if (!reading) throw trouble;
  run.readings.set(written, reading);
  if (run.pageShifts?.noteRead(written, reading.rows, isClickOnNext(run.lastInput))) run.warn(MAY_HAVE_MOVED_UP);
  return reading.rows;
}
