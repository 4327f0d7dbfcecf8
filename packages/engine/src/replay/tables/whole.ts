// Reads all rows of a table, also of one that makes only the rows in sight, or fetches more as it is scrolled.
import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { contentOf, type ShownRow, type TableContent } from '../../desktop/tree/table-content/content.ts';
import { Failure } from '../../failure.ts';
import { intersect, pointIn } from '../../geometry.ts';
import { reveal, visiblePart } from '../../locate/atspi/reveal.ts';
import type { Progress } from '../../progress.ts';
import type { RunContext } from '../run-context.ts';
import { awaitSettled } from '../settled.ts';
import { refuseTooManyRows } from '../sources/format.ts';

type End = 'first' | 'last';

const QUIET_MS = 60;
const SCROLL_MS = 1000;
const MOST_REVEALS = 12;

/** The table changed under the reader, so another try may well succeed. */
export class TableChanged extends Failure {
  constructor() {
    super('read_failed', 'The table could not be read whole: its rows changed while it was scrolled');
  }
}

const keyOf = ({ cells }: ShownRow): string => JSON.stringify(cells);
const incomplete = (reason: string) => new Failure('read_failed', `The table could not be read whole: ${reason}`);

/** Chromium leaves out the numbers of rows that stand where their number says, which those at the top do. */
function joinedByNumber(known: ShownRow[], view: ShownRow[]): ShownRow[] {
  const byNumber = new Map(known.map((row, i) => [row.number ?? i + 1, row]));
  for (const row of view) {
    const earlier = byNumber.get(row.number ?? 0)?.cells.find(Boolean);
    if (earlier !== undefined && earlier !== row.cells.find(Boolean)) throw new TableChanged();
    byNumber.set(row.number ?? 0, row);
  }
  return [...byNumber].sort(([a], [b]) => a - b).map(([number, row]) => ({ ...row, number }));
}

/** The rows so far, with those that a later view of the table adds below them. */
function joined(known: ShownRow[], view: ShownRow[]): ShownRow[] {
  if (view.every(({ number }) => number !== undefined)) return joinedByNumber(known, view);
  const [ours, theirs] = [known.map(keyOf), view.map(keyOf)];
  const starts = [...ours.keys()].filter((at) =>
    ours.slice(at, at + theirs.length).every((key, i) => key === theirs[i]),
  );
  const [start] = starts;
  if (start === undefined) throw new TableChanged();
  if (starts.length > 1 && start > 0)
    throw incomplete('it makes only the rows in sight, and they are too alike to be counted');
  return [...known, ...view.slice(known.length - start)];
}

class TableReader {
  #view!: TableContent;

  constructor(
    private readonly progress: Progress,
    private readonly run: RunContext,
    private tree: Tree,
    private readonly table: Element,
  ) {}

  async read(): Promise<TableContent> {
    await this.#look();
    const { headers } = this.#view;
    if (this.#view.isWhole) return this.#view;
    // A table that holds all its rows begins with the same one wherever it is scrolled to.
    while (await this.#scroll('first'));
    let { rows } = this.#view;
    // Where a page gives no number of rows, Chromium gives the highest that it has seen, so that never ends the search.
    while (await this.#scroll('last')) {
      rows = joined(rows, this.#view.rows);
      refuseTooManyRows(rows.length);
    }
    const { total = rows.length } = this.#view;
    if (rows.length < total) throw incomplete(`it has ${total} rows, and only ${rows.length} could be scrolled to`);
    // The steps that follow begin with the first row.
    while (rows.length > this.#view.rows.length && (await this.#scroll('first')));
    return { ...this.#view, headers, rows };
  }

  async #look(): Promise<void> {
    this.tree = this.tree.again(this.progress);
    const table = this.tree.byId(this.table.id);
    if (!table || !(await table.state())) throw new TableChanged();
    this.#view = await contentOf(table);
    refuseTooManyRows(this.#view.total ?? this.#view.rows.length);
  }

  #edge(end: End): ShownRow | undefined {
    return this.#view.rows.at(end === 'first' ? 0 : -1);
  }

  /** Scrolls towards one end, and tells whether that brought other rows. */
  async #scroll(end: End): Promise<boolean> {
    const { progress, run, tree } = this;
    const edge = this.#edge(end);
    if (!edge?.element || (end === 'first' && edge.number === 1)) return false;
    if (progress.expired) throw incomplete('the time for the step ran out. Give it a longer timeoutMs');
    const mustHaveMore =
      this.#view.hasRoomBeyond[end] ||
      (edge.number !== undefined && (end === 'first' || edge.number < (this.#view.total ?? 0)));
    const hasMoved = async () => {
      await progress.sleep(QUIET_MS);
      await run.watch.quiet(progress.within(SCROLL_MS), tree.window.box, QUIET_MS);
      await this.#look();
      const now = this.#edge(end);
      return now !== undefined && (keyOf(now) !== keyOf(edge) || (now.number ?? 0) !== (edge.number ?? 0));
    };
    if (!mustHaveMore && !this.#view.mayGrow && (await this.#isInSight(edge.element))) return false;
    if (!(await edge.element.scrollIntoView())) await this.#wheelTo(edge);
    if (await hasMoved()) return true;
    if ((mustHaveMore || this.table.quirks.listsFetchRows) && !run.options.dryRun) await this.#turnWheel(end);
    // A tree may lag behind its pixels, and a table that fetches more rows goes on changing until they have come.
    await awaitSettled(progress, run);
    if (await hasMoved()) return true;
    if (mustHaveMore && end === 'first') throw incomplete('it would not scroll to its first row');
    if (this.#view.hasRoomBeyond[end]) throw incomplete('it would not scroll to its last row');
    return false;
  }

  async #isInSight(row: Element): Promise<boolean> {
    return (await row.states()).showing && (await visiblePart(row, this.tree.window.box, true)) !== undefined;
  }

  /** For a toolkit that does not scroll when it is asked to. */
  async #wheelTo({ element, number }: ShownRow): Promise<void> {
    const { progress, run } = this;
    for (let turns = 0; ; turns++) {
      const tree = this.tree.again(progress);
      const grid = tree.byId(this.table.id);
      // A list makes a new object for a cell each time that it is asked.
      const row =
        number && (await grid?.isGrid()) ? await grid?.cellAt(number - 1, 0) : element && tree.byId(element.id);
      if (!row) throw new TableChanged();
      if (await this.#isInSight(row)) return;
      if (run.options.dryRun) return run.warn('A dry run does not scroll, so the table may have more rows');
      if (turns === MOST_REVEALS || !(await reveal(tree, row, await run.input()))) {
        // A page that has just replaced its rows leaves this one with no place to scroll to.
        await awaitSettled(progress, run);
        const before = this.#view.rows.map(keyOf).join();
        await this.#look();
        if (this.#view.rows.map(keyOf).join() !== before || !(await tree.afresh(row).state())) throw new TableChanged();
        throw incomplete('it would not scroll to its end');
      }
      await run.windows.ping(progress, tree.window.id);
      await run.watch.quiet(progress.within(SCROLL_MS), tree.window.box, QUIET_MS);
    }
  }

  async #turnWheel(end: End): Promise<void> {
    const { window } = this.tree;
    const row = this.#edge(end)?.element;
    const box = (row && (await visiblePart(row, window.box, true))) ?? (await this.tree.afresh(this.table).box());
    const part = box && intersect(box, window.box);
    if (part && this.run.windows.at(pointIn(part))?.id === window.id)
      await (await this.run.input()).scroll(pointIn(part), end === 'first' ? 'up' : 'down', 1);
  }
}

export const readWholeTable = (
  progress: Progress,
  run: RunContext,
  tree: Tree,
  table: Element,
): Promise<TableContent> => new TableReader(progress, run, tree, table).read();
