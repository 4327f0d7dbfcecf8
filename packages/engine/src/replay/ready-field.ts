// Making sure that keys will reach the field that they are meant for.

import type { Effect, Step, StepOf, Target, WindowRef } from '@reprise/schema';
import { isTerminal } from '../desktop/apps/profiles.ts';
import type { Element, Tree } from '../desktop/ports/accessibility.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { terminalIn } from '../desktop/tree/content.ts';
import { fieldOfSuggestion, focusIn } from '../desktop/tree/focus.ts';
import { BUTTONS, CONTAINERS, FIELDS, ITEMS, MENU_ITEMS, spellRole } from '../desktop/tree/roles.ts';
import { placeInTable } from '../desktop/tree/table.ts';
import { hasParent, isDialog, popupsOf } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { isKnownByRow } from '../target/cell.ts';
import { describeTarget } from '../target/describe.ts';
import { hasIdentity, isInContext, matchTarget } from '../target/match.ts';
import { questionFault } from '../target/question.ts';
import { isInSheet } from '../target/target.ts';
import type { ActionResult, StepCall } from './actions/action.ts';
import { clickAction } from './actions/click/action.ts';
import { unexpectedDialog } from './dialogs.ts';
import { readyWindow } from './ready-window.ts';
import type { RunContext } from './run-context.ts';
import { isRecordedTwin } from './twin-focus.ts';

/** For the focus to arrive by itself, before the field is clicked. */
const FOCUS_PATIENCE_MS = 1000;

type FieldCall = StepCall<Step & { window?: WindowRef; target?: Target }>;

export interface Field {
  window: WindowInfo;
  tree?: Tree;
  /** What has the focus, where the app tells. */
  element?: Element;
}

async function currentField(progress: Progress, { run, step }: FieldCall): Promise<Field> {
  const window = await readyWindow(progress, run, step.window);
  const tree = await run.desktop.accessibility.look(progress, window);
  const focus = tree && (await focusIn(tree));
  const meansField =
    step.action === 'type' && !ITEMS.has(step.target?.role ?? '') && !MENU_ITEMS.has(step.target?.role ?? '');
  return { window, tree, element: (focus && meansField && (await fieldOfSuggestion(focus))) || focus };
}

/** Beside its twins, a field's group reaches further than it does for the field alone, and `near` may come from there. */
async function isOnlyMatch(tree: Tree, element: Element, target: Target): Promise<boolean> {
  const { fitting } = await matchTarget([tree.frame], target);
  return fitting.length === 1 && fitting[0] === element;
}

/** A rich-text area has the role of a plain container, so only the focus being editable shows that text would reach one. */
async function missesRichText({ step }: FieldCall, { element }: Field): Promise<boolean> {
  const { dom, role = '' } = step.target ?? {};
  if (step.action !== 'type' || !element || !dom || !CONTAINERS.has(role)) return false;
  const wasEditable = step.effect?.value === true;
  return (wasEditable || (await element.role()) === 'document web') && !(await element.states()).editable;
}

async function isTarget(run: RunContext, { window, tree, element }: Field, target: Target): Promise<boolean> {
  // With no tree, or none where the field was recorded, the window is all that can be checked.
  if (!tree || (!target.ancestors && (target.box || target.program))) return true;
  const role = spellRole(target.role ?? '');
  const named = ITEMS.has(role) && (target.name !== undefined || target.near !== undefined);
  const inPopup = popupsOf(run.windows.all(), window).length > 0;
  // While a list's search box is open, nothing has the focus.
  if (!element) return ITEMS.has(role) && !named && inPopup;
  // Firefox gives the focus now to a list that has opened, and now to its option.
  if (role === 'combo box' && inPopup && (await element.role()) === 'menu item') return true;
  // Some terminals are a plain pane in their tree.
  if (role === 'terminal' && isTerminal(window) && window.kind === 'normal' && CONTAINERS.has(await element.role()))
    return !(await terminalIn(tree));
  const isControl = (it: string) => FIELDS.has(it) || BUTTONS.has(it) || it === 'terminal' || it === 'slider';
  if (isKnownByRow(target) && !isInSheet(target)) {
    const rows = await Promise.all([element, ...(await matchTarget([tree.frame], target)).fitting].map(placeInTable));
    const [focus, meant] = rows;
    return (
      rows.length === 2 &&
      focus !== undefined &&
      focus.row === meant?.row &&
      focus.table.element.id === meant.table.element.id
    );
  }
  if (target.order && !(await isRecordedTwin(run, tree, element, target))) return false;
  if (!role || isControl(role) || (named && !isInSheet(target)))
    return (
      (await hasIdentity(element, target)) &&
      ((await isInContext(element, target)) || isOnlyMatch(tree, element, target))
    );
  // Apps differ from moment to moment in whether a table, its cell or the cell's editor has the focus.
  const actual = await element.role();
  return role === actual && ITEMS.has(role) ? hasIdentity(element, { role, name: target.name }) : !isControl(actual);
}

/** Keys that name neither a field nor a window go to a dialog only if this run opened it, or if it is all that the app is. */
async function refuseStrangeDialog(
  progress: Progress,
  { run, step }: StepCall,
  { window, tree, element }: Field,
): Promise<void> {
  if (!isDialog(window) && (await tree?.frame.role()) !== 'alert') return;
  const onButton = element !== undefined && (await element.role()) === 'push button';
  const isWholeApp = window.id === run.app?.id && !hasParent(run.windows.all(), window) && !onButton;
  const typesOnButton = step.action === 'type' && onButton && /[^\s]/.test(step.text);
  if ((run.foundOpen.has(window.id) && !isWholeApp) || typesOnButton)
    throw await unexpectedDialog(progress, run, window);
}

/** The keys of a recording reach a cell by its place, so the cursor is moved if its row has come to lie elsewhere. */
async function goToCell(progress: Progress, call: FieldCall, field: Field, target: Target): Promise<Field> {
  const { run } = call;
  const isThere = async () => {
    const tree = await run.desktop.accessibility.look(progress, field.window);
    const { fitting } = await matchTarget(tree ? [tree.frame] : [], target);
    return (await Promise.all(fitting.map((it) => it.states()))).some((it) => it.focused);
  };
  if (await isThere()) return field;
  progress.log(`The cursor is not in ${describeTarget(target)}`);
  await clickField(progress, call, target, {});
  if (await run.watch.until(progress, isThere)) return currentField(progress, call);
  throw new Failure('wrong_field', `The keys are meant for ${describeTarget(target)}, which would not take the cursor`);
}

function clickField(progress: Progress, call: FieldCall, target: Target, effect: Effect): Promise<ActionResult> {
  const click: StepOf<'click'> = { action: 'click', target, window: call.step.window, effect };
  return clickAction.perform(progress, {
    ...call,
    step: click,
    written: { ...click, target: call.written.target ?? target },
    following: [call.step],
  });
}

async function selectAll(progress: Progress, run: RunContext, { window, element }: Field): Promise<void> {
  if (!(await element?.textLength())) return;
  progress.log('Selecting its text, as Tab would have');
  await (await run.input()).press(progress, window, 'ctrl+a');
}

/** The window and field that keys would now reach, once that is the target. A field that lacks the focus is clicked. */
export async function readyField(progress: Progress, call: FieldCall): Promise<Field> {
  const { run, step } = call;
  const { target, window } = step;
  let field = await currentField(progress, call);
  if (!target && !window) await refuseStrangeDialog(progress, call, field);
  if (!target || run.options.dryRun) return field;
  if (field.tree && isInSheet(target) && isKnownByRow(target)) return goToCell(progress, call, field, target);
  const recorded = target.ancestors !== undefined;
  const clickable = !recorded ? !target.program && !target.box : FIELDS.has(target.role ?? '');
  const isMeant = async () => (await isTarget(run, field, target)) && !(await missesRichText(call, field));
  const focused = async () => {
    if (!(await isMeant())) field = await currentField(progress, call);
    if (!(await isMeant())) return false;
    const fault =
      field.element && (await questionFault(field.element, target, run.valuesIn(call.written.target?.question)));
    if (fault) throw new Failure('unexpected_dialog', `No key was pressed, because ${fault}`);
    return true;
  };
  const unchecked = !recorded && clickable && !field.tree;
  if (
    !unchecked &&
    (await run.watch.until(clickable ? progress.within(recorded ? FOCUS_PATIENCE_MS : 0) : progress, focused))
  )
    return field;
  if (clickable) {
    progress.log(`Clicking ${describeTarget(target)} to give it the focus`);
    await clickField(progress, call, target, { state: { focused: true } });
    field = await currentField(progress, call);
    if (await run.watch.until(progress, focused)) {
      if (run.tabbed && target.oneLine) await selectAll(progress, run, field);
      return field;
    }
  }
  const { element } = field;
  const actual = element
    ? describeTarget({ role: await element.role(), name: (await element.name()) || undefined })
    : 'nothing';
  throw new Failure('wrong_field', `The keys are meant for ${describeTarget(target)}, but ${actual} has the focus`);
}
