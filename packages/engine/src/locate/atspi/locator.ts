import type { Box } from '@reprise/schema';
import type { Element } from '../../desktop/ports/accessibility.ts';
import { pageIn } from '../../desktop/tree/content.ts';
import { OFF_THE_PAGE } from '../../desktop/tree/drawn-toggle.ts';
import { popupRoots } from '../../desktop/tree/popups.ts';
import { ITEMS, MENU_ITEMS, ROWS } from '../../desktop/tree/roles.ts';
import { rolesAbove } from '../../desktop/tree/walk.ts';
import { observe, valueIfPresent } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { othersOf, toCandidates } from '../../target/candidates.ts';
import { isKnownByRow } from '../../target/cell.ts';
import { matchInRow } from '../../target/in-row.ts';
import { matchTarget } from '../../target/match.ts';
import { questionFault } from '../../target/question.ts';
import type { LocateResult, Locator, Search } from '../locator.ts';
import { NOT_THERE, noneNear } from '../notes.ts';
import { overflowedTab } from './overflowed-tab.ts';
import { placeOnScreen } from './place.ts';
import { visiblePart } from './reveal.ts';

const LARGEST_GROWTH = 6;
const SPAN_THEIR_LINE = new Set([...ROWS, ...ITEMS, ...MENU_ITEMS]);

/** Tells for how long an element has been known. */
type AgeOf = (element: Element) => number;

/** Finds a target in the accessibility tree by its role, name, label and row. */
export function atspiLocator(): Locator {
  let latest: { id: string; since: number } | undefined;
  return {
    name: 'atspi',
    readsStructure: true,
    async locate(progress, search) {
      const ageOf: AgeOf = ({ id }) => {
        if (latest?.id !== id) latest = { id, since: progress.clock.now() };
        return progress.clock.now() - latest.since;
      };
      const result = await observe(locateInTree(progress, search, ageOf));
      return valueIfPresent(result) ?? { kind: 'frozen', note: `${search.window.class} does not answer` };
    },
  };
}

/** Whether the element lies in one of the app's own dialogs that does not take input yet. */
async function ignoresInput(element: Element, ageOf: AgeOf): Promise<boolean> {
  const { ignoresEarlyInputMs } = element.quirks;
  if (!ignoresEarlyInputMs) return false;
  const roles = await rolesAbove(element);
  const inOwnDialog = !roles.includes('document web') && roles.some((role) => role === 'alert' || role === 'dialog');
  return inOwnDialog && ageOf(element) < ignoresEarlyInputMs;
}

/** A page may shrink an input to nothing or move it far to the left, and draw a control that takes the presses in its place. */
async function isHidden(element: Element): Promise<boolean> {
  const box = await element.box();
  return box !== undefined && (Math.min(box.width, box.height) <= 2 || box.x < OFF_THE_PAGE);
}

/** A picture may choose among these, but must not lead to something that the tree has ruled out. */
async function boxesOfTwins(twins: Element[], { target, window }: Search): Promise<Box[] | undefined> {
  if (target.popup) return undefined;
  const boxes = await Promise.all(twins.map((it) => visiblePart(it, window.box, true)));
  return boxes.filter((it) => it !== undefined);
}

async function locateInTree(progress: Progress, search: Search, ageOf: AgeOf): Promise<LocateResult> {
  const { desktop, target, window, popups } = search;
  const byPixels = !target.ancestors && target.box !== undefined;
  if (byPixels && !target.name && !target.label)
    return { kind: 'blind', note: 'the target is known by its pixels alone' };
  const tree = await desktop.accessibility.look(progress, window);
  if (!tree) return { kind: 'blind', note: 'the window shows no accessibility tree', explains: true };
  if (target.popup && target.ancestors && !popups.length && !MENU_ITEMS.has(target.role ?? '')) {
    return { kind: 'absent', note: 'no menu or list is open' };
  }

  const roots = [...(await popupRoots(tree, popups)), tree.frame];
  const inRow = search.rowId === undefined ? undefined : await matchInRow(tree, search.rowId, target);
  const { fitting, twins, byOrder } = inRow ? { fitting: [inRow], twins: [] } : await matchTarget(roots, target);
  const [element] = fitting;
  const { order } = target;
  // The last of two twins is not the target merely because it is alone now, and a twin's picture shows only its value.
  if (element && order && !byOrder) {
    const change =
      order.count === fitting.length ? 'their words or values have changed' : `now the count is ${fitting.length}`;
    const note = `it was number ${order.index + 1} of ${order.count} that look alike, and ${change}`;
    return { kind: 'ambiguous', note, candidates: await toCandidates(fitting, target, true) };
  }
  if (element && ((target.colour && !search.retargeted) || (target.byPicture && !byOrder))) {
    const twinBoxes = await boxesOfTwins(fitting, search);
    return { kind: 'blind', note: 'only its picture tells it from its twins', twinBoxes };
  }
  if (element && fitting.length === 1) {
    // A pane may be named after the words of its tab.
    if (byPixels && !target.role && ((await element.box())?.height ?? 0) > LARGEST_GROWTH * (target.box?.height ?? 0))
      return { kind: 'blind', note: 'what has its name in the tree is far larger' };
    if (byPixels && (await isHidden(element)))
      return { kind: 'blind', note: 'what has its name in the tree is hidden' };
    if (tree.quirks.misplacesItemsInWindow && !popups.length && (await (await element.parent())?.role()) === 'menu')
      return { kind: 'blind', note: "the tree does not tell where a menu's items lie" };
    // Only a row takes in the blank after its words. A tick box of that name would be ticked.
    if (target.beside && !SPAN_THEIR_LINE.has(await element.role()))
      return { kind: 'blind', note: 'the press was beside its words' };
    const fault = await questionFault(element, target, search.questionValues);
    if (fault) return { kind: 'absent', note: fault };
    if (await ignoresInput(element, ageOf)) return { kind: 'unready', note: 'its dialog has only just opened' };
    return placeOnScreen(tree, element, search);
  }
  // Closed lists may claim the same option, and the pixels are sought only in the open one.
  if (element && byPixels && target.popup) return { kind: 'blind', note: 'the tree does not tell which list is open' };
  if (element) {
    const note = `there are ${fitting.length}`;
    const nameless =
      !target.name && !target.label && !target.near && !target.under && target.byPicture !== false && target.image;
    const candidates = await toCandidates(fitting, target, true);
    if (!nameless) return { kind: 'ambiguous', note, candidates };
    return { kind: 'blind', note, candidates, twinBoxes: await boxesOfTwins(fitting, search) };
  }
  // The tree did not cover this part of the window when it was recorded, so its silence proves nothing.
  if (byPixels) return { kind: 'blind', note: 'the tree does not show the target' };
  if (tree.quirks.showsWebPages && !(await (await pageIn(tree))?.children())?.length) {
    return { kind: 'blind', note: 'the page shows no accessibility tree', explains: true };
  }
  const tab = twins.length ? undefined : await overflowedTab(roots, target);
  if (tab) {
    if (!tab.enabled) return { kind: 'unready', note: 'it is disabled' };
    if (search.input && search.chooses) await tab.list.selectChild(tab.index);
    return { kind: 'unready', note: 'it does not fit its row of tabs' };
  }
  if (twins.length) {
    const note = target.under ? 'no such thing lies under those words' : noneNear(target, twins.length);
    return { kind: 'absent', note, candidates: await toCandidates(twins, target, true) };
  }
  const candidates = search.explain ? await toCandidates(await othersOf(roots, target), target, false) : undefined;
  return {
    kind: 'absent',
    note: isKnownByRow(target) ? 'no table has that row and column' : NOT_THERE,
    candidates,
  };
}
