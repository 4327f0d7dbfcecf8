// The ports `Tree` and `Element` over fake widgets.
import type { Element, Tree } from '../../src/desktop/ports/accessibility.ts';
import { BUTTONS, FIELDS, STATE_BITS } from '../../src/desktop/tree/roles.ts';
import { contains } from '../../src/geometry.ts';
import { CannotTell } from '../../src/observation.ts';
import type { Progress } from '../../src/progress.ts';
import { tidy } from '../../src/text/compare.ts';
import { descendants, takesText, type Widget } from './widgets.ts';
import type { FakeWindow } from './window.ts';

const NO_STATES = Object.fromEntries(Object.keys(STATE_BITS).map((name) => [name, false]));

export function fakeTree(progress: Progress, window: FakeWindow): Tree {
  const elements = new Map<Widget, Element>();
  const elementOf = (it?: Widget) => it && (elements.get(it) ?? elements.set(it, fakeElement(it)).get(it));
  const byId = (id: string) => elementOf(window.everShown.get(id));

  function statesOf(it: Widget) {
    if (!window.has(it)) return { ...NO_STATES, defunct: true };
    const editable = takesText(it);
    return {
      ...NO_STATES,
      ...{ showing: true, visible: true, enabled: true, editable, focused: window.focus === it },
      ...{ singleLine: FIELDS.has(it.role) && !it.is.multiLine, focusable: editable || BUTTONS.has(it.role) },
      ...it.is,
    };
  }

  async function answer(question, args) {
    if (window.frozen) await progress.renewed(3000).sleep(3000);
    if (window.frozen || window.crashed) throw new CannotTell('the app does not answer');
    return question(...args);
  }

  function fakeElement(it: Widget): Element {
    const rows = it.headers ? it.children : [];
    const inner = () => (it.headers ? [...it.headers, ...rows.flatMap((row) => row.children)] : it.children);
    const above = (from: Widget): Widget[] => (from.parent ? [from.parent, ...above(from.parent)] : []);
    const text = () => (it.role === 'password text' || !window.has(it) ? undefined : it.text);
    const questions = {
      role: () => it.role,
      name: () => tidy(it.name),
      words: () => tidy(it.name),
      states: () => statesOf(it),
      state() {
        const { defunct, focused, checked, selected, expanded, enabled, indeterminate } = statesOf(it);
        return defunct ? undefined : { focused, checked, mixed: indeterminate, selected, expanded, enabled };
      },
      box: () => (window.has(it) ? it.box : undefined),
      attributes: () => it.attributes ?? {},
      actionName: () => it.actionName,
      parent: () => elementOf(it.parent),
      ancestors: () => above(it).map(elementOf),
      children: () => (it.headers ? [] : it.children.map(elementOf)),
      childAt: (point) => elementOf(inner().findLast((child) => contains(child.box, point))),
      search: (roles, state) =>
        descendants(it)
          .filter((one) => one !== it && statesOf(one)[state] && (![...roles].length || [...roles].includes(one.role)))
          .map(elementOf),
      labelledBy: () => [],
      isGrid: () => it.headers !== undefined,
      gridSize: () => ({ rows: rows.length, columns: it.headers?.length ?? 0 }),
      cellAt: (row, column) => elementOf(rows[row]?.children[column]),
      positionOf(cell) {
        const row = rows.findIndex(({ children }) => children.some(({ id }) => id === cell.id));
        return row < 0 ? undefined : { row, column: rows[row].children.findIndex(({ id }) => id === cell.id) };
      },
      headerOf: (column) => elementOf(it.headers?.[column]),
      selectedRows: () => rows.flatMap(({ children }, i) => (children.some((cell) => cell.is.selected) ? [i] : [])),
      text,
      textLength: () => it.text?.length,
      aroundCaret() {
        const [all, caret] = [text(), it.selection?.[1] ?? it.text?.length];
        return all === undefined ? undefined : { before: all.slice(0, caret), after: all.slice(caret) };
      },
      selection() {
        const [from, to] = it.selection ?? [it.text?.length, it.text?.length];
        return from === undefined ? undefined : { from, to };
      },
      characterBox: (offset) => ({ ...it.box, x: it.box.x + offset, width: 1 }),
      setCaret(offset) {
        it.selection = [offset, offset];
      },
      value: () => it.value,
      range: () => it.range,
      controlledBy: () => (it.controller ? [elementOf(it.controller)] : []),
      setValue(value) {
        it.value = value;
      },
      selected: () => elementOf(it.children.find((child) => child.is.selected)),
      selectChild: (index) => it.onSelect?.(index),
      url: () => it.url,
      scrollIntoView: () => false,
      focus: () => window.setFocus(it),
    };
    const element = { id: it.id, quirks: window.quirks };
    for (const name in questions) element[name] = (...args) => answer(questions[name], args);
    return element;
  }

  return {
    progress,
    window: window.info,
    quirks: window.quirks,
    frame: elementOf(window.root),
    hasTwin: false,
    topLevels: async () => [window, ...window.popups()].map(({ root }) => elementOf(root)),
    byId,
    lastFocused: () => elementOf(window.focus),
    lastActiveCell: () => (window.focus?.role === 'table cell' ? elementOf(window.focus) : undefined),
    rememberFocused() {},
    again: (later = progress) => fakeTree(later, window),
    afresh: (element, later = progress) => fakeTree(later, window).byId(element.id),
    unchanged: async () => false,
  };
}
