import type { Box, ElementState, Point } from '@reprise/schema';
import { contains, pointIn } from '../../geometry.ts';
import { tidy } from '../../text/compare.ts';
import { variant } from '../dbus.ts';
import type { Element, GridPosition, TextRange } from '../ports/accessibility.ts';
import type { WindowInfo } from '../ports/display.ts';
import type { Quirks } from '../ports/quirks.ts';
import { OFF_THE_PAGE, toggleDrawnBy } from '../tree/drawn-toggle.ts';
import { FIELDS, PROSE, ROLES, STATE_BITS, type States, TABLES, TOGGLES } from '../tree/roles.ts';
import type { Placement } from './placement.ts';
import { fromScreen, placementOfElement, reportsInWindow, toScreen, UNCHANGED } from './placement.ts';

/** An app's name on the bus, and an object's path. */
export type Ref = [bus: string, path: string];

/** What an element needs of the tree that it belongs to. */
export interface TreeConnection {
  /** `undefined` if the object is gone or lacks the method. */
  call(ref: Ref, iface: string, member: string, signature?: string, body?: unknown[]): Promise<unknown[] | undefined>;
  element(ref: Ref | undefined): AtspiElement | undefined;
  readonly placement: Placement;
  readonly frame: AtspiElement;
  /** The menus and lists that the app has open. */
  popups(): WindowInfo[];
  readonly window: WindowInfo;
  readonly quirks: Quirks;
  /** The roles that earlier looks found, by the element's id. */
  readonly roles: Map<string, string>;
}

export const idOf = (ref: Ref): string => ref.join(' ');

const ATSPI = 'org.a11y.atspi.';
const MOST_CHILDREN = 5000;
const MOST_ROLES = 20_000;
const MOST_TEXT = 200_000;
const LONGEST_NAME = 300;
const RELATIONS = { labelledBy: 2, controlledBy: 4 };
const SCROLL_ANYWHERE = 6;
/** Toolkits put what is collapsed or scrolled away at the least integer. */
const FAR_AWAY = -1e6;
const COORDINATES = { screen: 0, window: 1 };

export class AtspiElement implements Element {
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(
    readonly ref: Ref,
    private readonly tree: TreeConnection,
  ) {}

  get id(): string {
    return idOf(this.ref);
  }

  get quirks(): Quirks {
    return this.tree.quirks;
  }

  get #coordinates(): number {
    return COORDINATES[reportsInWindow(this.tree.window, this.quirks) ? 'window' : 'screen'];
  }

  #placement(): Promise<Placement | undefined> {
    return this.#once('placement', async () => {
      const placement = await placementOfElement(this, this.tree);
      if (!placement) return undefined;
      const { scale, origin } = placement;
      const uncorrected = async (of: Element) => {
        const reported = await (of as AtspiElement).reportedBox();
        return reported && toScreen(reported, { scale, origin });
      };
      const drop = (await this.quirks.boxDrop?.(this, this.tree.window, uncorrected)) ?? 0;
      return { scale, origin: { x: origin.x, y: origin.y + drop } };
    });
  }

  #once<T>(question: string, ask: () => Promise<T>): Promise<T> {
    if (!this.#answers.has(question)) this.#answers.set(question, ask());
    return this.#answers.get(question) as Promise<T>;
  }

  async call<T>(method: `${string}.${string}`, signature?: string, ...body: unknown[]): Promise<T | undefined> {
    const [iface, member = ''] = method.split('.');
    return (await this.tree.call(this.ref, ATSPI + iface, member, signature, body))?.[0] as T | undefined;
  }

  property<T>(property: `${string}.${string}`): Promise<T | undefined> {
    return this.#once(property, async () => {
      const [iface, name] = property.split('.');
      const reply = await this.tree.call(this.ref, 'org.freedesktop.DBus.Properties', 'Get', 'ss', [
        ATSPI + iface,
        name,
      ]);
      return (reply?.[0] as { value: T } | undefined)?.value;
    });
  }

  async #callForElement(method: `${string}.${string}`, signature: string, ...body: unknown[]) {
    return this.tree.element(await this.call<Ref>(method, signature, ...body));
  }

  #elements(refs: Ref[] | undefined): AtspiElement[] {
    return (refs ?? []).flatMap((ref) => this.tree.element(ref) ?? []);
  }

  role(): Promise<string> {
    return this.#once('role', async () => {
      const { roles } = this.tree;
      const role = roles.get(this.id) ?? (await this.#assumedRole()) ?? (await this.#reportedRole());
      if (roles.size > MOST_ROLES) roles.clear();
      // A field may turn into a password field; other roles last.
      if (role !== 'invalid' && !FIELDS.has(role)) roles.set(this.id, role);
      return role;
    });
  }

  #reportedRole(): Promise<string> {
    return this.#once('reported', async () => ROLES[(await this.call<number>('Accessible.GetRole')) ?? 0] ?? 'unknown');
  }

  async #assumedRole(): Promise<string | undefined> {
    const { roleOfListItems } = this.quirks;
    const parent = roleOfListItems && (await this.parent());
    // An item that has left its list is no safer to ask.
    if (roleOfListItems && !parent && !this.ref[1].endsWith('/root')) return 'invalid';
    const above = parent && (this.tree.roles.get(parent.id) ?? (await parent.#reportedRole()));
    return above === 'list' ? roleOfListItems : undefined;
  }

  async name(): Promise<string> {
    const name = tidy((await this.property<string>('Accessible.Name')) ?? '');
    return this.quirks.correctName?.(name) ?? name;
  }

  words(): Promise<string> {
    return this.#once('words', async () => {
      const [name, role] = await Promise.all([this.name(), this.role()]);
      const corrected = await this.quirks.correctWords?.(this);
      if (corrected !== undefined) return corrected;
      if (name || FIELDS.has(role)) return name;
      if (!PROSE.has(role)) return tidy((await this.property<string>('Accessible.Description')) ?? '');
      return (await this.states()).editable ? '' : tidy((await this.text(LONGEST_NAME)) ?? '');
    });
  }

  states(): Promise<States> {
    return this.#once('states', async () => {
      const words = (await this.call<number[]>('Accessible.GetState')) ?? [1 << STATE_BITS.defunct];
      const has = (bit: number) => (((words[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
      const states = Object.fromEntries(Object.entries(STATE_BITS).map(([name, bit]) => [name, has(bit)])) as States;
      return this.quirks.correctStates?.(states) ?? states;
    });
  }

  async state(): Promise<Required<ElementState> | undefined> {
    const [role, it] = await Promise.all([this.role(), this.states()]);
    if (it.defunct) return undefined;
    // Firefox calls a toggle button a push button until its page has sent the details.
    const staysDown = role === 'toggle button' || (role === 'push button' && this.quirks.showsWebPages === true);
    // Qt calls a box that is partly ticked checked too.
    const checked = (it.checked && !it.indeterminate) || (staysDown && it.pressed);
    return {
      focused: it.focused,
      selected: it.selected,
      expanded: it.expanded,
      checked,
      mixed: it.indeterminate && role === 'check box',
      enabled: it.enabled || it.sensitive,
    };
  }

  /** In the app's own coordinates. */
  reportedBox(): Promise<Box | undefined> {
    return this.#once('box', async () => {
      const extents = await this.call<number[]>('Component.GetExtents', 'u', this.#coordinates);
      const [x = 0, y = 0, width = 0, height = 0] = extents ?? [];
      return width > 0 && height > 0 && x > FAR_AWAY && y > FAR_AWAY ? { x, y, width, height } : undefined;
    });
  }

  async box(): Promise<Box | undefined> {
    const own = await this.reportedBox();
    const isSpeck = !own || Math.max(own.width, own.height) <= 2 || own.x < OFF_THE_PAGE;
    const reported = (this.quirks.showsWebPages && (await this.#boxOfDrawnToggle(isSpeck))) || own;
    const corrected =
      reported && (await this.quirks.correctBox?.(this, reported, (of) => (of as AtspiElement).reportedBox()));
    return reported && this.#onScreen(corrected ?? reported);
  }

  async #onScreen(reported: Box): Promise<Box | undefined> {
    const placement = await this.#placement();
    return placement && toScreen(reported, placement);
  }

  /** A page may shrink or clip a tick box to nothing, and draw a switch round it or style its label as a button. */
  async #boxOfDrawnToggle(isSpeck: boolean): Promise<Box | undefined> {
    if (!TOGGLES.has(await this.role()) || (!isSpeck && (await this.states()).showing)) return undefined;
    const [wrapper, [label]] = await Promise.all([this.parent(), this.labelledBy()]);
    if (wrapper && (await toggleDrawnBy(wrapper)) === this) return wrapper.reportedBox();
    return (await label?.role()) === 'label' ? label?.reportedBox() : undefined;
  }

  parent(): Promise<AtspiElement | undefined> {
    return this.#once('parent', async () => this.tree.element(await this.property<Ref>('Accessible.Parent')));
  }

  ancestors(): Promise<AtspiElement[]> {
    return this.#once('ancestors', async () => {
      const found: AtspiElement[] = [];
      for (let it = await this.parent(); it && !found.includes(it); it = await it.parent()) {
        if (it.ref[1].endsWith('/root')) break;
        found.push(it);
      }
      return found;
    });
  }

  isGrid(): Promise<boolean> {
    return this.#once('grid', async () => {
      if (!TABLES.has(await this.role()) || this.quirks.tablesHaveChildren) return false;
      return ((await this.property<number>('Table.NColumns')) ?? 0) > 0;
    });
  }

  children(): Promise<AtspiElement[]> {
    return this.#once('children', async () => {
      if (await this.isGrid()) return [];
      const many =
        TABLES.has(await this.role()) && ((await this.property<number>('Accessible.ChildCount')) ?? 0) > MOST_CHILDREN;
      const children = many ? [] : this.#elements(await this.call<Ref[]>('Accessible.GetChildren'));
      if (this.quirks.parentsMatchChildren) for (const child of children) void child.#once('parent', async () => this);
      return children;
    });
  }

  cellAt(row: number, column: number): Promise<AtspiElement | undefined> {
    return this.#once(`cell ${row} ${column}`, () => this.#callForElement('Table.GetAccessibleAt', 'ii', row, column));
  }

  async gridSize(): Promise<{ rows: number; columns: number }> {
    const [rows = 0, columns = 0] = await Promise.all([
      this.property<number>('Table.NRows'),
      this.property<number>('Table.NColumns'),
    ]);
    return { rows, columns };
  }

  async positionOf(cell: AtspiElement): Promise<GridPosition | undefined> {
    const index = await cell.call<number>('Accessible.GetIndexInParent');
    const ask = async (method: `Table.${string}`) => (await this.call<number>(method, 'i', index ?? -1)) ?? -1;
    const [row, column] = await Promise.all([ask('Table.GetRowAtIndex'), ask('Table.GetColumnAtIndex')]);
    return row < 0 || column < 0 ? undefined : { row, column };
  }

  async selectedRows(): Promise<number[]> {
    return (await this.call<number[]>('Table.GetSelectedRows')) ?? [];
  }

  headerOf(column: number): Promise<AtspiElement | undefined> {
    return this.#once(`header ${column}`, async () => {
      const header = await this.#callForElement('Table.GetColumnHeader', 'i', column);
      if (header || !this.quirks.emptyTablesOnlyListHeaders || (await this.gridSize()).rows) return header;
      const children = await this.#once('listed', () => this.call<Ref[]>('Accessible.GetChildren'));
      const roles = await Promise.all(this.#elements(children).map((it) => it.role()));
      return this.#elements(children).filter((_, i) => roles[i] === 'table column header')[column];
    });
  }

  async childAt(point: Point): Promise<Element | undefined> {
    const { hitTestTakesScreenPixels: isUnscaled } = this.quirks;
    const placement = isUnscaled && !this.tree.window.surface ? UNCHANGED : await this.#placement();
    if (!placement) return undefined;
    const { x, y } = fromScreen(point, isUnscaled ? { ...placement, scale: 1 } : placement);
    const hit = await this.#callForElement('Component.GetAccessibleAtPoint', 'iiu', x, y, this.#coordinates);
    return hit && this.quirks.correctHit ? this.quirks.correctHit(this, hit) : hit;
  }

  async search(roles: Iterable<string>, state: keyof States, most = 0): Promise<AtspiElement[] | undefined> {
    const bitsOf = (bits: number[], words: number) =>
      Array.from({ length: words }, (_, word) =>
        bits.reduce((sum, bit) => (bit >> 5 === word ? sum | (1 << bit) : sum), 0),
      );
    const numbers = [...roles].map((role) => ROLES.indexOf(role));
    const [ALL, ANY, IN_ORDER] = [1, 2, 1];
    const rule = [
      bitsOf([STATE_BITS[state]], 2),
      ALL,
      {},
      ALL,
      bitsOf(numbers, 5),
      numbers.length ? ANY : ALL,
      [],
      ALL,
      false,
    ];
    const refs = await this.#once(`matches ${state} ${numbers} ${most}`, () =>
      this.call<Ref[]>('Collection.GetMatches', '(aiia{ss}iaiiasib)uib', rule, IN_ORDER, most, true),
    );
    return refs && this.#elements(refs);
  }

  async labelledBy(): Promise<AtspiElement[]> {
    const tied = await this.#related(RELATIONS.labelledBy);
    const over = tied.length || !this.quirks.showsWebPages ? undefined : await this.#labelOver();
    return over ? [over] : tied;
  }

  /** A page may lay a label over its tick box, and work the box by script with no tie between them. */
  async #labelOver(): Promise<AtspiElement | undefined> {
    if (!TOGGLES.has(await this.role())) return undefined;
    const [label, other] = ((await (await this.parent())?.children()) ?? []).filter((it) => it !== this);
    if (!label || other || (await label.role()) !== 'label') return undefined;
    const [outer, own] = await Promise.all([label.reportedBox(), this.reportedBox()]);
    return outer && own && contains(outer, pointIn(own)) ? label : undefined;
  }

  controlledBy(): Promise<AtspiElement[]> {
    return this.#related(RELATIONS.controlledBy);
  }

  async #related(wanted: number): Promise<AtspiElement[]> {
    const relations = await this.call<[number, Ref[]][]>('Accessible.GetRelationSet');
    return this.#elements(relations?.find(([type]) => type === wanted)?.[1]);
  }

  attributes(): Promise<Record<string, string>> {
    return this.#once(
      'attributes',
      async () => (await this.call<Record<string, string>>('Accessible.GetAttributes')) ?? {},
    );
  }

  actionName(): Promise<string | undefined> {
    return this.#once('action', () => this.call<string>('Action.GetName', 'i', 0));
  }

  async text(most = MOST_TEXT): Promise<string | undefined> {
    if ((await this.role()) === 'password text') return undefined;
    const count = await this.textLength();
    if (!count) return count === 0 ? '' : undefined;
    return this.call<string>('Text.GetText', 'ii', Math.max(0, count - most), count);
  }

  textLength(): Promise<number | undefined> {
    return this.property<number>('Text.CharacterCount');
  }

  async selection(): Promise<TextRange | undefined> {
    const [count, caret] = await Promise.all([
      this.call<number>('Text.GetNSelections'),
      this.property<number>('Text.CaretOffset'),
    ]);
    const range = count ? await this.tree.call(this.ref, `${ATSPI}Text`, 'GetSelection', 'i', [0]) : undefined;
    const [from = caret, to = caret] = (range as number[] | undefined) ?? [];
    return from === undefined || to === undefined || from < 0
      ? undefined
      : { from: Math.min(from, to), to: Math.max(from, to) };
  }

  async characterBox(offset: number): Promise<Box | undefined> {
    const extents = await this.tree.call(this.ref, `${ATSPI}Text`, 'GetCharacterExtents', 'iu', [
      offset,
      this.#coordinates,
    ]);
    const [x = 0, y = 0, width = 0, height = 0] = (extents as number[] | undefined) ?? [];
    return height > 0 && y > FAR_AWAY ? this.#onScreen({ x, y, width, height }) : undefined;
  }

  async setCaret(offset: number): Promise<void> {
    await this.call('Text.SetCaretOffset', 'i', offset);
  }

  value(): Promise<number | undefined> {
    return this.property<number>('Value.CurrentValue');
  }

  async range(): Promise<{ least: number; most: number } | undefined> {
    const [least, most] = await Promise.all([
      this.property<number>('Value.MinimumValue'),
      this.property<number>('Value.MaximumValue'),
    ]);
    return least !== undefined && most !== undefined && least < most ? { least, most } : undefined;
  }

  async setValue(value: number): Promise<void> {
    await this.tree.call(this.ref, 'org.freedesktop.DBus.Properties', 'Set', 'ssv', [
      `${ATSPI}Value`,
      'CurrentValue',
      variant('d', value),
    ]);
  }

  async focus(): Promise<void> {
    await this.call('Component.GrabFocus');
  }

  async aroundCaret(reach: number): Promise<{ before: string; after: string } | undefined> {
    if ((await this.role()) === 'password text') return undefined;
    const [offset, count] = await Promise.all([this.property<number>('Text.CaretOffset'), this.textLength()]);
    if (offset === undefined || count === undefined || (offset < 0 && !FIELDS.has(await this.role()))) return undefined;
    const caret = offset < 0 ? count : offset;
    const read = async (from: number, to: number) =>
      (from < to && (await this.call<string>('Text.GetText', 'ii', from, to))) || '';
    const [before, after] = await Promise.all([
      read(Math.max(0, caret - reach), caret),
      read(caret, Math.min(count, caret + reach)),
    ]);
    const hasAddedBreak = this.quirks.terminalAddsLineBreak && (await this.role()) === 'terminal';
    return { before: hasAddedBreak ? before.replace(/\n$/, '') : before, after };
  }

  selected(): Promise<AtspiElement | undefined> {
    return this.#callForElement('Selection.GetSelectedChild', 'i', 0);
  }

  async selectChild(index: number): Promise<void> {
    await this.call('Selection.SelectChild', 'i', index);
  }

  async url(): Promise<string | undefined> {
    const attributes = await this.call<Record<string, string>>('Document.GetAttributes');
    return attributes?.URI || attributes?.DocURL || undefined;
  }

  async scrollIntoView(): Promise<boolean> {
    return (await this.call<boolean>('Component.ScrollTo', 'u', SCROLL_ANYWHERE)) === true;
  }
}
