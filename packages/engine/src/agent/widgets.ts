// The widgets of a window as lines with ids, and the way back from an id to its widget.

import { randomInt } from 'node:crypto';
import type { Box } from '@reprise/schema';
import { accessibilityAdvice } from '../desktop/apps/advice.ts';
import type { Element, Tree } from '../desktop/ports/accessibility.ts';
import type { Desktop } from '../desktop/ports/desktop.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { cellIn, cellOf, findCells, headersOf, isSheet, rowCount } from '../desktop/tree/grid.ts';
import { popupRoots } from '../desktop/tree/popups.ts';
import { BUTTONS, FIELDS } from '../desktop/tree/roles.ts';
import { walk } from '../desktop/tree/walk.ts';
import { popupsOf } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import { intersect, pointIn } from '../geometry.ts';
import type { Progress } from '../progress.ts';
import { groupOf, labelOf } from '../target/context.ts';
import type { View } from './view.ts';

const MOST_LINES = 400;
const MOST_IDS = 20_000;
const GRID = { rows: 50, columns: 12 };
const SHOWN_TEXT = 120;
const SHOWN_TERMINAL = 1500;
const NAMELESS_OF_USE = new Set([...BUTTONS, ...FIELDS, 'slider', 'terminal', 'document text']);
const FLAGS = ['focused', 'checked', 'selected', 'expanded'] as const;

/** What must still be true of a widget for its id to hold. */
interface Identity {
  role: string;
  words: string;
  /** The words of its row or group, where its name does not set it apart. */
  context?: string;
}

interface Known extends Identity {
  window: number;
  elementId: string;
}

const quoted = (text: string, most = SHOWN_TEXT) =>
  JSON.stringify(text.length > most ? `${text.slice(0, most)}…` : text);
const contextWords = async (element: Element) => (await groupOf(element, [])).words.join(' ');

/** The headers, and the cells from the first row in sight on. */
async function cellsInSight(grid: Element, query?: string): Promise<Element[]> {
  const [box, headers, rows, { columns }] = await Promise.all([
    grid.box(),
    headersOf(grid),
    rowCount(grid),
    grid.gridSize(),
  ]);
  const hit =
    box && (await grid.childAt({ x: box.x + Math.min(60, box.width / 2), y: box.y + Math.min(40, box.height / 2) }));
  const first = Math.max(0, ((hit && (await cellOf(hit)))?.row ?? 0) - 2);
  const cells = Array.from({ length: Math.max(0, Math.min(GRID.rows, rows - first)) }, (_, row) =>
    Array.from({ length: Math.min(GRID.columns, columns) }, (_, column) => cellIn(grid, first + row, column)),
  );
  const inSight = (await Promise.all(cells.flat())).flatMap((cell) => cell?.element ?? []);
  if (await isSheet(grid)) {
    // Its cells are named after their place, so the empty ones would fill the list. It has too many rows to search.
    const used = await Promise.all(
      inSight.map(async (it) => query || (await it.text()) || (await it.states()).focused),
    );
    return inSight.filter((_, i) => used[i]);
  }
  const sought = query ? await findCells(grid, query) : [];
  return [...headers, ...inSight, ...sought.map((cell) => cell.element)];
}

export class Widgets {
  /** Ids differ between sessions, so that one from before a restart names nothing. */
  readonly #prefix = Array.from({ length: 4 }, () => String.fromCharCode(randomInt(97, 123))).join('');
  readonly #known = new Map<string, Known>();
  readonly #ids = new Map<string, string>();
  #issued = 0;

  constructor(
    private readonly desktop: Desktop,
    private readonly view: View,
  ) {}

  async list(progress: Progress, window: WindowInfo, query?: string): Promise<string[]> {
    const tree = await this.desktop.accessibility.look(progress, window);
    if (!tree) throw new Failure('target_not_found', `Use screenshot instead. ${accessibilityAdvice(window)}`);
    const popups = popupsOf(this.desktop.display.windows.all(), window);
    const walked = await walk([...(await popupRoots(tree, popups)), tree.frame]);
    const all = await Promise.all(walked.map(async (it) => ((await it.isGrid()) ? cellsInSight(it, query) : [it])));
    const inSight = (box?: Box) => box && [window, ...popups].map((it) => intersect(it.box, box)).find(Boolean);
    const read = async (element: Element) => {
      const [role, words, box, states] = await Promise.all([
        element.role(),
        element.words(),
        element.box(),
        element.states(),
      ]);
      const part = states.showing ? inSight(box) : undefined;
      const parent = await element.parent();
      const echo = (role === 'label' || role === 'static') && parent && words === (await parent.words());
      const wrapper = (role === 'panel' || role === 'filler') && !(await element.name());
      const worthALine =
        element !== tree.frame && !echo && !wrapper && (words || NAMELESS_OF_USE.has(role)) && (part || query);
      return worthALine ? [{ element, role, words, part }] : [];
    };
    const found = (await Promise.all([...new Set(all.flat())].map(read))).flat();
    const namesakes = new Map<string, number>();
    for (const { role, words } of found)
      namesakes.set(`${role} ${words}`, (namesakes.get(`${role} ${words}`) ?? 0) + 1);

    const lines: string[] = [];
    for (let from = 0; from < found.length && lines.length <= MOST_LINES; from += MOST_LINES) {
      const batch = found.slice(from, from + MOST_LINES).map(async ({ element, role, words, part }) => {
        const twin = !words || role === 'table cell' || (namesakes.get(`${role} ${words}`) ?? 0) > 1;
        const identity = { role, words, ...(twin && { context: await contextWords(element) }) };
        return { element, identity, line: await this.#line(element, identity, part) };
      });
      for (const { element, identity, line } of await Promise.all(batch)) {
        if (query && !line.toLowerCase().includes(query.toLowerCase())) continue;
        lines.push(`${this.#idFor({ ...identity, window: window.id, elementId: element.id })} ${line}`);
      }
    }
    return lines.length > MOST_LINES
      ? [...lines.slice(0, MOST_LINES), '(There are more: narrow the list with `query`.)']
      : lines;
  }

  /** The widget as it is now. It throws unless that is still the one that was listed. */
  async find(progress: Progress, id: string): Promise<{ tree: Tree; element: Element; window: WindowInfo }> {
    const stale = (why: string) => new Failure('target_not_found', `The id ${id} is stale: ${why}. Call ui_tree again`);
    const known = this.#known.get(id);
    if (!known) throw stale('this session has not listed it');
    const { windows } = this.desktop.display;
    await windows.sync();
    const window = windows.get(known.window);
    const tree = window && (await this.desktop.accessibility.look(progress, window));
    const element = tree?.byId(known.elementId);
    if (!window || !tree || !element) throw stale('its window has closed');
    const [role, words, states] = await Promise.all([element.role(), element.words(), element.states()]);
    if (role === 'invalid' || !(states.visible || states.showing)) throw stale('the widget has gone');
    if (role !== known.role || words !== known.words) throw stale(`the widget is now ${role} ${quoted(words)}`);
    if (known.context !== undefined && known.context !== (await contextWords(element)))
      throw stale('what is around the widget has changed');
    return { tree, element, window };
  }

  async #line(element: Element, { role, words, context }: Identity, part?: Box): Promise<string> {
    const holdsText = FIELDS.has(role) || role === 'terminal' || role === 'table cell';
    const [state, label, value, level] = await Promise.all([
      element.state(),
      !words && FIELDS.has(role) ? labelOf(element) : undefined,
      holdsText ? element.text(role === 'terminal' ? 4 * SHOWN_TERMINAL : undefined) : undefined,
      role === 'slider' ? element.value() : undefined,
    ]);
    const centre = part && this.view.inView(pointIn(part));
    const shown =
      role === 'terminal'
        ? value && quoted(value.trimEnd().slice(-SHOWN_TERMINAL), SHOWN_TERMINAL)
        : value && quoted(value);
    return [
      role,
      quoted(words),
      centre ? `(${centre.x},${centre.y})` : '(out of sight)',
      label && `label=${quoted(label, 60)}`,
      value !== words && shown && `value=${shown}`,
      level !== undefined && `value=${Number(level.toFixed(3))}`,
      context && words && role !== 'table cell' && `near=${quoted(context, 60)}`,
      ...FLAGS.filter((flag) => state?.[flag]),
      state && !state.enabled && 'disabled',
    ]
      .filter(Boolean)
      .join(' ');
  }

  #idFor(known: Known): string {
    const key = JSON.stringify(known);
    const id = this.#ids.get(key) ?? `${this.#prefix}${++this.#issued}`;
    this.#ids.set(key, id);
    this.#known.set(id, known);
    for (const [oldKey, oldId] of this.#ids) {
      if (this.#ids.size <= MOST_IDS) break;
      this.#ids.delete(oldKey);
      this.#known.delete(oldId);
    }
    return id;
  }
}
