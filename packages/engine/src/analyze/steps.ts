// From recorded inputs to steps, with a `window` step at every change of app. Their texts are still plain, not templates.

import type { FrameWindow, Step, StepOf, Target, UiStep, WindowRef } from '@reprise/schema';
import { keysMean } from '@reprise/schema';
import { isBrowser, isTerminal, withWorkingFolder } from '../desktop/apps/profiles.ts';
import { runsScripts } from '../desktop/apps/programs.ts';
import { MENU_ITEMS, PROSE } from '../desktop/tree/roles.ts';
import { isInSheet } from '../target/target.ts';
import { isNewDocument } from '../text/titles.ts';
import { copies, lastingEffect, walksRows } from './effects.ts';
import { stepOfMark } from './marks.ts';
import type { RecordedInput } from './recorded-input.ts';
import { keysOf } from './recorded-input.ts';

export interface StepDraft {
  step: UiStep;
  /** Its text is to be a secret parameter. */
  secret?: boolean;
  /** All the words of its target's row. */
  row?: string[];
  /** Those of them that tell it from no other row. */
  shared?: string[];
  /** The heading over its button, if that had no twin. */
  heading?: string;
  /** Its text was copied from the cell under this header. */
  column?: string;
}

export const isWindowStep = (step?: Step): step is StepOf<'window'> => step?.action === 'window';

export const enteredText = (step: Step): string | undefined =>
  step.action === 'type' ? step.text : step.action === 'adjust' ? step.value : undefined;

const REAL_PAGE = /^(https?|file):/;

function startOf({
  command: [app, ...args],
  class: kind,
  title,
  url,
  document,
  cwd,
}: FrameWindow): Partial<StepOf<'window'>> {
  if (isTerminal({ class: kind }))
    return {
      app,
      cwd,
      args: cwd ? withWorkingFolder(args, cwd) : args,
    };
  const isFlag = (arg: string) => arg.startsWith('-');
  const isAddress = (arg: string) => !isFlag(arg) && /^[a-z][\w+-]*:/.test(arg);
  if (isBrowser({ class: kind }))
    return {
      app,
      cwd,
      title,
      args: url ? args.filter((arg) => !isAddress(arg)) : args,
      url: url && REAL_PAGE.test(url) ? url : undefined,
    };
  // The files that the app was started with need not be what this window shows by now.
  const stale = (arg: string, i: number) =>
    !isFlag(arg) && (document !== undefined || isNewDocument(title)) && !(i === 0 && runsScripts(app));
  return { app, cwd, title, document, args: args.filter((arg, i) => !stale(arg, i)) };
}

export function windowStepOf(window: FrameWindow, key: number): StepOf<'window'> {
  const { title, ...start } = startOf(window);
  return { action: 'window', ...start, key, class: window.class || undefined, title: title || undefined };
}

/** What a click or drag is aimed at. A value that is only selected to be copied may have changed by the next run. */
function aimed({ event, target, effect, window }: RecordedInput, next?: RecordedInput): Target {
  if (effect?.caret) {
    const matters = next?.window?.id === window?.id && !next?.effect?.caret && !keysMean(keysOf(next), 'ignoresCaret');
    return { ...target, caret: matters ? effect.caret : undefined };
  }
  const selects = event.type === 'drag' || (event.type === 'click' && event.count > 1);
  const copied = next !== undefined && copies(next) && !effect?.opened && !effect?.title;
  const isValue = target?.label !== undefined && PROSE.has(target.role ?? '') && !target.cell;
  if (selects && copied && isValue) return { ...target, byLabel: true, near: undefined };
  // Text that is clicked for its own sake is known by its words, not by its neighbour's.
  return target?.name && PROSE.has(target.role ?? '') && target.ancestors
    ? { ...target, label: undefined }
    : (target ?? {});
}

/** The name of the row that a click selected. One that was opened may still be reported as having the focus. */
function rowSelectedBy(input?: RecordedInput): string | undefined {
  const { event, effect, target } = input ?? {};
  const selects = event?.type === 'click' && event.count === 1 && effect?.state?.selected && !effect.title;
  return selects ? target?.name : undefined;
}

/** What must have the focus for the keys to be sent. */
function fieldOf(input: RecordedInput, before?: RecordedInput): Target | undefined {
  const field = input.focus?.element;
  // In a native menu, the highlighted item may only be the one under the pointer. It counts as the key's target if
  // other keys moved to it and this key presses it. In a page's open list the highlighted item always counts.
  if (MENU_ITEMS.has(field?.role ?? '') && !field?.ancestors?.some(({ role }) => role === 'document web'))
    return keysMean(keysOf(input), 'pressesFocus') && keysOf(before) ? field : undefined;
  // A tab takes no text and no shortcut. It is only what is left when an app does not say where its keys go.
  if (field?.role === 'page tab' && (input.event.type !== 'key' || input.event.keys.includes('+'))) return undefined;
  if (!field?.cell) return field;
  // Keys that only move go from wherever the cursor is.
  const moves = keysMean(keysOf(input), 'mayShowNothing') && !keysMean(keysOf(input), 'delete');
  if (isInSheet(field)) {
    const anyCell = { ...field, near: undefined, column: undefined, cell: undefined };
    // A sheet tells of the cell that Enter or Tab leaves before it tells of the next, and a quick key falls between the two.
    const isStale = keysMean(keysOf(before), 'leavesCell') && before?.focus?.element.name === field.name;
    if (isStale || keysMean(keysOf(input), 'ignoresCaret')) return { ...anyCell, name: undefined };
    return moves ? anyCell : field;
  }
  // Arrow keys pick a row by its place, and a list that is filled anew moves the focus off the row that was clicked.
  // So the key that acts on such a row checks its name. Otherwise any row may have the focus.
  const isClicked = field.name !== undefined && field.name === rowSelectedBy(before);
  const picked = keysMean(keysOf(input), 'space') || ((walksRows(before) || isClicked) && !walksRows(input));
  return picked ? field : { ...field, name: undefined, near: undefined, column: undefined };
}

function warningOf({ event, unproved }: RecordedInput): string | undefined {
  if (event.type === 'secret' && event.unsure)
    return 'the typing showed nowhere, so it may be a password and was not kept. If it is none, write it as the text of this step';
  return unproved ? 'nothing tells its target from another, so a replay will stop here' : undefined;
}

/** No output is given one of the `takenNames` unless the person chose it. */
export function draftSteps(inputs: RecordedInput[], takenNames: string[] = []): StepDraft[] {
  const keys = new Map<number, number>();
  const keyOf = (id: number) => keys.get(id) ?? (keys.set(id, keys.size + 1).get(id) as number);
  const refOf = ({ id, class: kind, title, kind: type, box }: FrameWindow): WindowRef => ({
    key: keyOf(id),
    class: kind || undefined,
    title,
    dialog: type === 'dialog',
    width: box.width,
    height: box.height,
  });
  const drafts: StepDraft[] = [];
  let current: FrameWindow | 'desktop' | undefined;

  function goTo(window: FrameWindow | undefined, frames: number[]): void {
    if (window?.kind === 'dock') return;
    if (!window || window.kind === 'desktop') {
      if (current !== 'desktop') drafts.push({ step: { action: 'window', desktop: true, frames } });
      current = 'desktop';
      return;
    }
    const app = current === 'desktop' ? undefined : current;
    const ownDialog =
      window.kind === 'dialog' &&
      app &&
      (keys.has(window.id) || window.parent === app.id) &&
      (window.class === app.class || keys.has(window.parent ?? 0));
    if (app?.id === window.id || ownDialog) return;
    current = window;
    drafts.push({ step: { ...windowStepOf(window, keyOf(window.id)), frames } });
  }

  for (const [i, input] of inputs.entries()) {
    const { event, window, frames, row, shared, heading, drop } = input;
    goTo(window, frames.slice(0, 1));
    if (!window || event.type === 'window') continue;
    const ref = refOf(window);
    if (event.type === 'mark' || event.type === 'shown') {
      const outputs = drafts.flatMap(({ step }) => (step.action === 'read' ? step.as : []));
      const step: UiStep =
        event.type === 'mark'
          ? stepOfMark(event, input.target ?? {}, [...takenNames, ...outputs])
          : { action: 'expect', text: event.text };
      drafts.push({ step: { ...step, window: ref, frames } as UiStep, row });
      continue;
    }
    if (input.adjusts) {
      const { field: target, value } = input.adjusts;
      drafts.push({ step: { action: 'adjust', target, value, window: ref, effect: {}, frames }, row });
      continue;
    }
    const lasting = lastingEffect(input, inputs.slice(i + 1));
    const effect = lasting?.opened?.key
      ? { ...lasting, opened: { ...lasting.opened, key: keyOf(lasting.opened.key) } }
      : lasting;
    const warning = warningOf(input);
    const common = { window: ref, effect, frames, warning };
    const modifiers = 'modifiers' in event && event.modifiers.length ? event.modifiers : undefined;
    const button = 'button' in event && event.button !== 'left' ? event.button : undefined;
    const target = aimed(input, inputs[i + 1]);
    const field = fieldOf(input, inputs[i - 1]);
    const add = (step: UiStep) => drafts.push({ step, row, shared, heading, secret: event.type === 'secret' });

    if (event.type === 'click')
      add({ action: 'click', target, button, count: event.count > 1 ? event.count : undefined, modifiers, ...common });
    if (event.type === 'hover') add({ action: 'hover', target, ...common });
    if (event.type === 'scroll')
      add({
        action: 'scroll',
        target,
        direction: event.direction,
        amount: Math.min(1000, event.amount),
        modifiers,
        ...common,
      });
    if (event.type === 'text' || event.type === 'secret')
      add({ action: 'type', text: event.type === 'text' ? event.text : '', target: field, ...common });
    if (event.type === 'key')
      add({
        action: 'key',
        keys: event.keys,
        count: input.count,
        target: field?.ancestors && { ...field, program: undefined, hidden: undefined },
        ...common,
      });
    if (event.type === 'drag' && drop) {
      // Sweeping over a value that may be longer next time is better done by a triple click.
      if (target.byLabel && drop.target.name === target.name) add({ action: 'click', target, count: 3, ...common });
      else
        add({
          action: 'drag',
          target,
          to: drop.target,
          toWindow: drop.window && drop.window.id !== window.id ? refOf(drop.window) : undefined,
          button,
          modifiers,
          ...common,
        });
    }
  }
  return drafts;
}
