// Reads all rows of a table, also of one that makes only the rows in sight, or fetches more as it is scrolled.
import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { contentOf, type ShownRow, type TableContent } from '../../desktop/tree/table-content/content.ts';
import { Failure } from '../../failure.ts';
import { intersect, pointIn } from '../../geometry.ts';
import { visiblePart } from '../../locate/atspi/reveal.ts';
import type { Progress } from '../../progress.ts';
import type { RunContext } from '../run-context.ts';
import { awaitSettled } from '../settled.ts';
import { refuseTooManyRows } from '../sources/format.ts';

type End = 'first' | 'last';

const QUIET_MS = 60;
const SCROLL_MS = 1000;

const keyOf = ({ number, cells }: ShownRow): string => (number === undefined ? JSON.stringify(cells) : String(number));
const incomplete = (reason: string) => new Failure('read_failed', `The table could not be read whole: ${reason}`);

/** The rows so far, with those that a later view of the table adds below them. */
function joined(known: ShownRow[], view: ShownRow[]): ShownRow[] {
  if (view.every(({ number }) => number !== undefined)) {
    const byNumber = new Map([...known, ...view].map((row) => [row.number ?? 0, row]));
    return [...byNumber].sort(([a], [b]) => a - b).map(([, row]) => row);
  }
  const [ours, theirs] = [known.map(keyOf), view.map(keyOf)];
  const starts = [...ours.keys()].filter((at) =>
    ours.slice(at, at + theirs.length).every((key, i) => key === theirs[i]),
  );
  const [start] = starts;
  if (start === undefined) throw incomplete('its rows changed while it was scrolled');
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
    while (rows.length !== this.#view.total && (await this.#scroll('last'))) {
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
    if (!table || !(await table.state())) throw incomplete('it went away');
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
      return now !== undefined && keyOf(now) !== keyOf(edge);
    };
    const inSight = (await edge.element.states()).showing && (await visiblePart(edge.element, tree.window.box, true));
    if (inSight && !mustHaveMore && !this.#view.mayGrow) return false;
    await edge.element.scrollIntoView();
    if (await hasMoved()) return true;
    if (mustHaveMore && !run.options.dryRun) await this.#turnWheel(end);
    if (end === 'last' || mustHaveMore) {
      // A table that fetches more rows at its end says so, or goes on changing, until they have come.
      await awaitSettled(progress, run);
      if (await hasMoved()) return true;
    }
    if (mustHaveMore && end === 'first') throw incomplete('it would not scroll to its first row');
    if (this.#view.hasRoomBeyond[end] && this.#view.total === undefined)
      throw incomplete('it would not scroll to its last row');
    return false;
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
