// Making sure that keys will reach the field that they are meant for.
import type { Target, WindowRef } from '@reprise/schema';
import { describeTarget } from '../analyze/describe.ts';
import type { Element } from '../desktop/atspi/element.ts';
import { BUTTONS, FIELDS, ITEMS, isInSheet, spellRole } from '../desktop/atspi/roles.ts';
import type { Tree } from '../desktop/atspi/tree.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';
import { hasIdentity, isInContext } from '../locate/atspi-match.ts';
import type { Progress } from '../progress.ts';
import { click } from './pointer.ts';
import type { Stage } from './stage.ts';
import { popupsOf, readyWindow } from './windows.ts';

/** For the focus to arrive by itself, before the field is clicked. */
const FOCUS_PATIENCE_MS = 1000;

export interface Field {
  window: WindowInfo;
  tree?: Tree;
  /** What has the focus, where the app tells. */
  element?: Element;
}

async function focusIn(progress: Progress, stage: Stage, ref?: WindowRef): Promise<Field> {
  const window = await readyWindow(progress, stage, ref);
  const tree = await stage.desktop.accessibility.look(progress, window);
  return { window, tree, element: await tree?.focused() };
}

async function isTarget(stage: Stage, { window, tree, element }: Field, target: Target): Promise<boolean> {
  // With no tree, or none where the field was recorded, the window is all that can be checked.
  if (!tree || (!target.ancestors && (target.box || target.program))) return true;
  const role = spellRole(target.role ?? '');
  const named = ITEMS.has(role) && (target.name !== undefined || target.near !== undefined);
  const inPopup = popupsOf(stage.windows.all(), window).length > 0;
  // While a list's search box is open, nothing has the focus.
  if (!element) return ITEMS.has(role) && !named && inPopup;
  // Firefox gives the focus now to a list that has opened, and now to its option.
  if (role === 'combo box' && inPopup && (await element.role()) === 'menu item') return true;
  const isControl = (it: string) => FIELDS.has(it) || BUTTONS.has(it) || it === 'terminal';
  if (!role || isControl(role) || (named && !isInSheet(target)))
    return (await hasIdentity(element, target)) && isInContext(element, target);
  // Apps differ from moment to moment in whether a table, its cell or the cell's editor has the focus.
  const actual = await element.role();
  return role === actual && ITEMS.has(role) ? hasIdentity(element, { role, name: target.name }) : !isControl(actual);
}

async function selectAll(progress: Progress, stage: Stage, { window, element }: Field): Promise<void> {
  if (!(await element?.property<number>('Text.CharacterCount'))) return;
  progress.log('Selecting its text, as Tab would have');
  await (await stage.input()).press(progress, 'ctrl+a', { window: window.id });
}

/** The window and field that keys would now reach, once that is the target. A field that lacks the focus is clicked. */
export async function readyField(
  progress: Progress,
  stage: Stage,
  step: { window?: WindowRef; target?: Target; effect?: object },
): Promise<Field> {
  const { target, window } = step;
  let field = await focusIn(progress, stage, window);
  if (!target || stage.options.dryRun) return field;
  const recorded = target.ancestors !== undefined;
  const clickable = !recorded ? !target.program && !target.box : FIELDS.has(target.role ?? '');
  const focused = async () => {
    if (await isTarget(stage, field, target)) return true;
    field = await focusIn(progress, stage, window);
    return isTarget(stage, field, target);
  };
  const unchecked = !recorded && clickable && !field.tree;
  if (
    !unchecked &&
    (await stage.watch.until(clickable ? progress.within(recorded ? FOCUS_PATIENCE_MS : 0) : progress, focused))
  )
    return field;
  if (clickable) {
    progress.log(`Clicking ${describeTarget(target)} to give it the focus`);
    await click(progress, stage, { action: 'click', target, window, effect: { state: { focused: true } } }, false);
    field = await focusIn(progress, stage, window);
    if (await stage.watch.until(progress, focused)) {
      if (stage.tabbed && target.oneLine) await selectAll(progress, stage, field);
      return field;
    }
  }
  const { element } = field;
  const actual = element
    ? describeTarget({ role: await element.role(), name: (await element.name()) || undefined })
    : 'nothing';
  throw new Failure('wrong_field', `The keys are meant for ${describeTarget(target)}, but ${actual} has the focus`);
}
