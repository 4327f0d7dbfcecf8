import type { Box, Point, Target } from '@reprise/schema';
import { optionOf } from '../desktop/atspi/chosen.ts';
import type { Element } from '../desktop/atspi/element.ts';
import { longListOf } from '../desktop/atspi/options.ts';
import { BUTTONS, FIELDS, ITEMS, MENU_ITEMS, SCROLLERS, TABLES } from '../desktop/atspi/roles.ts';
import type { Tree } from '../desktop/atspi/tree.ts';
import { NoAnswer } from '../desktop/dbus.ts';
import { contains, pointIn } from '../geometry.ts';
import type { Progress } from '../progress.ts';
import { match, othersOf, rolesAbove, toCandidates } from './atspi-match.ts';
import { questionOf, sameQuestion } from './atspi-question.ts';
import { reveal, visiblePart } from './atspi-reveal.ts';
import type { Control, Locator, Search, Sighting } from './locator.ts';

export const BROWSER_GUARD_MS = 600;
/** The control of a browser's dialog that was last sought, and when it was first seen. */
let lastGuarded: { id: string; since: number } | undefined;

/** Finds a target in the accessibility tree by its role, name, label and row. */
export const atspiLocator = (): Locator => ({
  name: 'atspi',
  locate: (progress, search) =>
    locate(progress, search).catch((error: unknown) =>
      error instanceof NoAnswer
        ? { kind: 'frozen', note: `${search.window.class} does not answer` }
        : Promise.reject(error),
    ),
});

async function locate(progress: Progress, search: Search): Promise<Sighting> {
  const { desktop, target, window, popups } = search;
  const byPixels = !target.ancestors && target.box !== undefined;
  if (byPixels && !target.name && !target.label)
    return { kind: 'blind', note: 'the target is known by its pixels alone' };
  const tree = await desktop.accessibility.look(progress, window);
  if (!tree) return { kind: 'blind', note: 'the window shows no accessibility tree' };
  if (target.popup && target.ancestors && !popups.length && !MENU_ITEMS.has(target.role ?? '')) {
    return { kind: 'absent', note: 'no menu or list is open' };
  }

  const roots = [...(await tree.popupRoots(popups)), tree.frame];
  const { fitting, twins } = await match(roots, target);
  const [element] = fitting;
  if (element && fitting.length === 1) {
    const asked = target.question && (await questionOf(element));
    if (target.question && asked && !sameQuestion(target.question, asked))
      return {
        kind: 'absent',
        note: `the dialog asks ${JSON.stringify(asked)}, not ${JSON.stringify(target.question)}`,
      };
    if (await isGuarded(tree, element)) return { kind: 'unready', note: 'its dialog has only just opened' };
    return place(tree, element, search);
  }
  if (element) {
    const note = `${fitting.length} elements fit`;
    const nameless = !target.name && !target.label && !target.near && target.image;
    return { kind: nameless ? 'blind' : 'ambiguous', note, candidates: await toCandidates(fitting, target, true) };
  }
  // The tree did not cover this part of the window when it was recorded, so its silence proves nothing.
  if (byPixels) return { kind: 'blind', note: 'the tree does not show the target' };
  if (tree.toolkit === 'browser' && !(await (await tree.page())?.children())?.length) {
    return { kind: 'blind', note: 'the page shows no accessibility tree' };
  }
  if (twins.length) {
    const note = `${twins.length} with that name, none near ${JSON.stringify(target.near)}`;
    return { kind: 'absent', note, candidates: await toCandidates(twins, target, true) };
  }
  const candidates = search.explain ? await toCandidates(await othersOf(roots, target), target, false) : undefined;
  return { kind: 'absent', note: 'nothing in the tree fits', candidates };
}

/** Against clicks that a page tricks people into, a browser's own dialog ignores presses for its first half second. */
async function isGuarded({ toolkit }: Tree, element: Element): Promise<boolean> {
  const roles = toolkit === 'browser' ? await rolesAbove(element) : [];
  if (roles.includes('document web') || !roles.some((role) => role === 'alert' || role === 'dialog')) return false;
  const id = element.ref.join();
  if (lastGuarded?.id !== id) lastGuarded = { id, since: performance.now() };
  return performance.now() - lastGuarded.since < BROWSER_GUARD_MS;
}

/** Where the element can be pressed now. It begins to scroll to one that is out of sight. */
export async function place(
  tree: Tree,
  element: Element,
  { target, window, popups, input, reading, wheel }: Pick<Search, 'target' | 'window' | 'popups'> & Partial<Search>,
): Promise<Sighting> {
  const [role, box, state] = await Promise.all([element.role(), element.box(), element.state()]);
  if (state?.focused && FIELDS.has(role)) tree.sawFocused(element);
  const found = { kind: 'found', confidence: 'high', control: controlOf(tree, element) } as const;
  if (!state) return { kind: 'unready', note: 'it has just gone' };
  if (reading) return { ...found, box: box ?? window.box, point: pointIn(box ?? window.box) };
  if (!state.enabled && (BUTTONS.has(role) || FIELDS.has(role))) return { kind: 'unready', note: 'it is disabled' };

  const [list] = popups;
  const long = list && (await longListOf(element, list.box));
  if (list && long) return { ...found, box: list.box, point: pointIn(list.box), inPopup: true, ordinal: long.ordinal };
  const inMenu =
    target.popup ?? (MENU_ITEMS.has(role) || role === 'list item' || !box || !contains(window.box, pointIn(box)));
  const popup = box && inMenu ? popups.find((it) => contains(it.box, pointIn(box))) : undefined;
  // An option that is scrolled out of its list claims a place over the window.
  const listed = target.popup || (MENU_ITEMS.has(role) && (await rolesAbove(element)).includes('combo box'));
  const part = listed && !popup ? undefined : await visiblePart(element, (popup ?? window).box, !popup);
  if (!box || !part) {
    const scrolling = input && (await reveal(tree, element, input, listed ? popups[0] : undefined));
    return { kind: 'unready', note: scrolling ? 'scrolling to it' : 'it is out of sight' };
  }
  const point = pressPoint(target, role, box, part);
  const cover = popup ? undefined : await coverAt(tree, element, point, !wheel);
  if (cover) return { kind: 'unready', note: `it is covered by ${await cover.role()} "${await cover.words()}"` };
  // A browser's hit test answers for the point before, so its answers cannot be compared.
  const unchanged = async (progress: Progress) => tree.toolkit !== 'browser' && quietly(tree.unchanged(progress));
  return { ...found, box: part, point, inPopup: popup !== undefined, unchanged };
}

/** The middle of a button. In text, the same distance from its corner; elsewhere, the same fractions. */
function pressPoint({ point, box: recorded }: Target, role: string, box: Box, part: Box): Point {
  if (!point || BUTTONS.has(role)) return pointIn(part);
  const fromCorner = recorded && (role === 'text' || role === 'terminal' || role.startsWith('document'));
  const wanted = fromCorner
    ? { x: Math.floor(box.x + point.x * recorded.width), y: Math.floor(box.y + point.y * recorded.height) }
    : pointIn(box, point);
  return contains(part, wanted) ? wanted : pointIn(part, point);
}

/** What would get a press at the point instead of the element. */
async function coverAt(tree: Tree, element: Element, point: Point, pressing: boolean): Promise<Element | undefined> {
  const hit = await tree.at(point, { expected: element });
  if (!hit || hit === element) return undefined;
  // A spreadsheet makes a new object for a cell each time that it is asked.
  const [role, hitRole] = await Promise.all([element.role(), hit.role()]);
  if (
    role === 'table cell' &&
    hitRole === role &&
    JSON.stringify(await hit.box()) === JSON.stringify(await element.box())
  )
    return undefined;
  const [above, aboveHit] = await Promise.all([element.ancestors(), hit.ancestors()]);
  if (above.includes(hit)) return undefined;
  if (aboveHit.includes(element)) {
    // A press that was meant for the blank part of a page or pane must not land on a control that has come to be there.
    const between = [hit, ...aboveHit.slice(0, aboveHit.indexOf(element))];
    const roles = await Promise.all(between.map((it) => it.role()));
    const isPane = SCROLLERS.has(role) || TABLES.has(role) || role === 'form';
    return isPane && pressing
      ? between.find((_, i) => [BUTTONS, FIELDS, ITEMS].some((kind) => kind.has(roles[i] ?? '')))
      : undefined;
  }
  // A styled tick box or a field lies under its own label.
  const labels = await element.labelledBy();
  return labels.some((label) => label === hit || aboveHit.includes(label)) ? undefined : hit;
}

const quietly = <T>(asking: Promise<T>): Promise<T | undefined> =>
  asking.catch((error: unknown) => (error instanceof NoAnswer ? undefined : Promise.reject(error)));

export function controlOf(tree: Tree, element: Element): Control {
  return {
    state: (progress) => quietly(tree.afresh(element, progress).state()),
    focus: (progress) => quietly(tree.afresh(element, progress).call('Component.GrabFocus')),
    text: (progress) => quietly(textOf(tree.afresh(element, progress))),
  };
}

async function textOf(element: Element): Promise<string | undefined> {
  const role = await element.role();
  if (role === 'password text' || !(await element.state())) return undefined;
  if (role === 'combo box') {
    const chosen = await optionOf(element);
    if (chosen) return chosen.words();
  }
  const text = await element.text();
  if (text !== undefined && !text.includes('\ufffc') && (text || FIELDS.has(role) || role === 'table cell'))
    return text;
  const value = await element.property<number>('Value.CurrentValue');
  if (value !== undefined && text === undefined) return String(value);
  if (!text) return element.words();
  // Each of these marks stands for a child.
  const children = await element.children();
  const kinds = await Promise.all(children.map((child) => child.role()));
  const inner = await Promise.all(children.filter((_, i) => kinds[i] !== 'static').map(textOf));
  return text.replace(/\ufffc/g, () => inner.shift() ?? '');
}
