import type { Box, ElementState, Point } from '@reprise/schema';
import { tidy } from '../../words.ts';
import { FIELDS, PROSE, ROLES, STATE_BITS, type States, TABLES } from './roles.ts';

/** An app's name on the bus, and an object's path. */
export type Ref = [bus: string, path: string];

/** What an element needs of the look that it belongs to. */
export interface Look {
  /** `undefined` if the object is gone or lacks the method. */
  call(ref: Ref, iface: string, member: string, signature?: string, body?: unknown[]): Promise<unknown[] | undefined>;
  element(ref: Ref | undefined): Element | undefined;
  toScreen(extents: Box): Box;
  fromScreen(point: Point): Point;
  /** How far below its reported place an element really lies. */
  sag(element: Element): Promise<number>;
  /** AT-SPI's number for the coordinates that the app can give. */
  readonly coordinates: number;
  readonly toolkit: string;
  /** The roles that earlier looks found. */
  readonly roles: Map<string, string>;
}

const ATSPI = 'org.a11y.atspi.';
const MOST_CHILDREN = 5000;
const MOST_ROLES = 20_000;
const MOST_TEXT = 200_000;
const LONGEST_NAME = 300;
const LABELLED_BY = 2;
const SCROLL_ANYWHERE = 6;
const FAR_AWAY = -1e6;

/** One accessible object. It remembers its answers, so it shows one moment: take a new look for a newer one. */
export class Element {
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(
    readonly ref: Ref,
    private readonly look: Look,
  ) {}

  get toolkit(): string {
    return this.look.toolkit;
  }

  #once<T>(question: string, ask: () => Promise<T>): Promise<T> {
    if (!this.#answers.has(question)) this.#answers.set(question, ask());
    return this.#answers.get(question) as Promise<T>;
  }

  async call<T>(method: `${string}.${string}`, signature?: string, ...body: unknown[]): Promise<T | undefined> {
    const [iface, member = ''] = method.split('.');
    return (await this.look.call(this.ref, ATSPI + iface, member, signature, body))?.[0] as T | undefined;
  }

  property<T>(property: `${string}.${string}`): Promise<T | undefined> {
    return this.#once(property, async () => {
      const [iface, name] = property.split('.');
      const reply = await this.look.call(this.ref, 'org.freedesktop.DBus.Properties', 'Get', 'ss', [
        ATSPI + iface,
        name,
      ]);
      return (reply?.[0] as { value: T } | undefined)?.value;
    });
  }

  async #callForElement(method: `${string}.${string}`, signature: string, ...body: unknown[]) {
    return this.look.element(await this.call<Ref>(method, signature, ...body));
  }

  #elements(refs: Ref[] | undefined): Element[] {
    return (refs ?? []).flatMap((ref) => this.look.element(ref) ?? []);
  }

  /** `invalid` if it was gone before its role was known. */
  role(): Promise<string> {
    return this.#once('role', async () => {
      const { roles } = this.look;
      const role =
        roles.get(this.ref.join()) ?? ROLES[(await this.call<number>('Accessible.GetRole')) ?? 0] ?? 'unknown';
      if (roles.size > MOST_ROLES) roles.clear();
      // A field may turn into a password field; other roles last.
      if (role !== 'invalid' && !FIELDS.has(role)) roles.set(this.ref.join(), role);
      return role;
    });
  }

  async name(): Promise<string> {
    const name = tidy((await this.property<string>('Accessible.Name')) ?? '');
    // GTK 4 names a nameless widget after its class.
    return this.toolkit === 'gtk4' && /^(Gtk|Adw)[A-Z]\w+$/.test(name) ? '' : name;
  }

  /** What a person would call it: its name, or else the words that it shows, or else its tooltip. */
  words(): Promise<string> {
    return this.#once('words', async () => {
      const [name, role] = await Promise.all([this.name(), this.role()]);
      // GTK 4 names every tab of a notebook "Tab", and leaves a list's rows nameless.
      if (this.toolkit === 'gtk4' && (role === 'page tab' || (role === 'list item' && !name)))
        return (await this.#firstLabel()) || name;
      if (name || FIELDS.has(role)) return name;
      if (!PROSE.has(role)) return tidy((await this.property<string>('Accessible.Description')) ?? '');
      return (await this.states()).editable ? '' : tidy((await this.text(LONGEST_NAME)) ?? '');
    });
  }

  async #firstLabel(depth = 0): Promise<string> {
    if ((await this.role()) === 'label') return this.name();
    const children = depth < 4 ? await this.children() : [];
    return (await Promise.all(children.map((child) => child.#firstLabel(depth + 1)))).find(Boolean) ?? '';
  }

  states(): Promise<States> {
    return this.#once('states', async () => {
      const words = (await this.call<number[]>('Accessible.GetState')) ?? [1 << STATE_BITS.defunct];
      const has = (bit: number) => (((words[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
      const states = Object.fromEntries(Object.entries(STATE_BITS).map(([name, bit]) => [name, has(bit)])) as States;
      // In GTK 4 only a window says that it is showing.
      return this.look.toolkit === 'gtk4' ? { ...states, showing: states.visible } : states;
    });
  }

  /** `undefined` once it is gone. */
  async state(): Promise<Required<ElementState> | undefined> {
    const [role, it] = await Promise.all([this.role(), this.states()]);
    if (it.defunct) return undefined;
    const checked = it.checked || (role === 'toggle button' && it.pressed);
    return {
      focused: it.focused,
      selected: it.selected,
      expanded: it.expanded,
      checked,
      enabled: it.enabled || it.sensitive,
    };
  }

  /** On the screen, as the app reports it. */
  reportedBox(): Promise<Box | undefined> {
    return this.#once('box', async () => {
      const extents = await this.call<number[]>('Component.GetExtents', 'u', this.look.coordinates);
      const [x = 0, y = 0, width = 0, height = 0] = extents ?? [];
      return width > 0 && height > 0 && x > FAR_AWAY && y > FAR_AWAY
        ? this.look.toScreen({ x, y, width, height })
        : undefined;
    });
  }

  /** On the screen; `undefined` where it has no place. */
  async box(): Promise<Box | undefined> {
    const box = await this.reportedBox();
    return box && { ...box, y: box.y + (await this.look.sag(this)) };
  }

  parent(): Promise<Element | undefined> {
    return this.#once('parent', async () => this.look.element(await this.property<Ref>('Accessible.Parent')));
  }

  /** From its parent up to its window. */
  ancestors(): Promise<Element[]> {
    return this.#once('ancestors', async () => {
      const found: Element[] = [];
      for (let it = await this.parent(); it && !found.includes(it); it = await it.parent()) {
        if (it.ref[1].endsWith('/root')) break;
        found.push(it);
      }
      return found;
    });
  }

  /** A table that makes its cells on demand. Listing them all is slow, and freezes a spreadsheet. */
  isGrid(): Promise<boolean> {
    return this.#once('grid', async () => {
      if (!TABLES.has(await this.role()) || this.look.toolkit === 'browser') return false;
      return ((await this.property<number>('Table.NColumns')) ?? 0) > 0;
    });
  }

  /** A grid has none here: see `cellAt`. */
  children(): Promise<Element[]> {
    return this.#once('children', async () => {
      if (await this.isGrid()) return [];
      const many =
        TABLES.has(await this.role()) && ((await this.property<number>('Accessible.ChildCount')) ?? 0) > MOST_CHILDREN;
      const children = many ? [] : this.#elements(await this.call<Ref[]>('Accessible.GetChildren'));
      // Browsers' trees are the same upwards as downwards, and deep enough for the saving to count.
      if (this.toolkit === 'browser') for (const child of children) void child.#once('parent', async () => this);
      return children;
    });
  }

  cellAt(row: number, column: number): Promise<Element | undefined> {
    return this.#once(`cell ${row} ${column}`, () => this.#callForElement('Table.GetAccessibleAt', 'ii', row, column));
  }

  headerOf(column: number): Promise<Element | undefined> {
    return this.#callForElement('Table.GetColumnHeader', 'i', column);
  }

  async childAt(point: Point): Promise<Element | undefined> {
    const { x, y } = this.look.fromScreen({ x: point.x, y: point.y - (await this.look.sag(this)) });
    return this.#callForElement('Component.GetAccessibleAtPoint', 'iiu', x, y, this.look.coordinates);
  }

  /** The descendants with one of the roles (any, if none is given) and the state; `undefined` where the app cannot search. */
  async matches(roles: Iterable<string>, state: keyof States): Promise<Element[] | undefined> {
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
    const refs = await this.#once(`matches ${state} ${numbers}`, () =>
      this.call<Ref[]>('Collection.GetMatches', '(aiia{ss}iaiiasib)uib', rule, IN_ORDER, 0, true),
    );
    return refs && this.#elements(refs);
  }

  async labelledBy(): Promise<Element[]> {
    const relations = await this.call<[number, Ref[]][]>('Accessible.GetRelationSet');
    return this.#elements(relations?.find(([type]) => type === LABELLED_BY)?.[1]);
  }

  attributes(): Promise<Record<string, string>> {
    return this.#once(
      'attributes',
      async () => (await this.call<Record<string, string>>('Accessible.GetAttributes')) ?? {},
    );
  }

  /** Its content, or the last `most` characters of it. A password field is never read. */
  async text(most = MOST_TEXT): Promise<string | undefined> {
    if ((await this.role()) === 'password text') return undefined;
    const count = await this.property<number>('Text.CharacterCount');
    if (!count) return count === 0 ? '' : undefined;
    return this.call<string>('Text.GetText', 'ii', Math.max(0, count - most), count);
  }

  /** Up to `reach` characters on each side of the caret. A field that has passed the focus on has none, and is read from its end. */
  async aroundCaret(reach: number): Promise<{ before: string; after: string } | undefined> {
    if ((await this.role()) === 'password text') return undefined;
    const [offset, count] = await Promise.all([
      this.property<number>('Text.CaretOffset'),
      this.property<number>('Text.CharacterCount'),
    ]);
    if (offset === undefined || count === undefined || (offset < 0 && !FIELDS.has(await this.role()))) return undefined;
    const caret = offset < 0 ? count : offset;
    const read = async (from: number, to: number) =>
      (from < to && (await this.call<string>('Text.GetText', 'ii', from, to))) || '';
    const [before, after] = await Promise.all([
      read(Math.max(0, caret - reach), caret),
      read(caret, Math.min(count, caret + reach)),
    ]);
    return { before, after };
  }

  /** The option that a combo box or list has chosen. */
  selected(): Promise<Element | undefined> {
    return this.#callForElement('Selection.GetSelectedChild', 'i', 0);
  }

  /** The address of a web document. */
  async url(): Promise<string | undefined> {
    const attributes = await this.call<Record<string, string>>('Document.GetAttributes');
    return attributes?.URI || attributes?.DocURL || undefined;
  }

  async scrollIntoView(): Promise<boolean> {
    return (await this.call<boolean>('Component.ScrollTo', 'u', SCROLL_ANYWHERE)) === true;
  }
}
