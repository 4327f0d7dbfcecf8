// What an input did: the difference between the desktop before it and after it.

import type { Box, Effect, ElementState, FrameEffect } from '@reprise/schema';
import { keysMean } from '@reprise/schema';
import type { Element } from '../desktop/ports/accessibility.ts';
import type { Apps } from '../desktop/ports/apps.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { selectedRowsAt, stateWithRowTick } from '../desktop/tree/chosen.ts';
import { textAroundCaret } from '../desktop/tree/rich-text.ts';
import { FIELDS, TOGGLES } from '../desktop/tree/roles.ts';
import { keysReachTerminal } from '../desktop/tree/terminal-line.ts';
import { dialogsOver } from '../desktop/windows.ts';
import { grow, intersect, relativeTo, union } from '../geometry.ts';
import { describeCaret } from '../target/caret.ts';
import { isPressedBySpace } from '../target/target.ts';
import { gist, showsTyped } from '../text/compare.ts';
import { lastOutput, OUTPUT_REACH, shellComplaint } from '../text/shell-output.ts';
import { changedBox, changedPatches, differsFaintly } from '../vision/diff.ts';
import type { DesktopState } from './desktop-history.ts';
import type { ElementSnapshot } from './element-snapshot.ts';
import type { Gesture } from './gestures.ts';
import type { ScreenPicture } from './screen-picture.ts';
import { highlightsBetween, type StrayPlaces } from './stray-pixels.ts';

const STATES = ['focused', 'checked', 'selected', 'expanded'] as const;
const MOST_SPECKS = 8;
const TICK_BOXES = new Set(['check box', 'switch', 'check menu item']);

export function windowEffect(before: DesktopState, after: DesktopState, window: WindowInfo | undefined): FrameEffect {
  const shown = ({ windows }: DesktopState) => windows.filter((it) => it.visible && it.kind !== 'tooltip');
  const missingFrom = (stateAt: DesktopState) => (it: WindowInfo) => !shown(stateAt).some(({ id }) => id === it.id);
  const [came, went] = [shown(after).filter(missingFrom(before)), shown(before).filter(missingFrom(after))];
  const isOwnPopup = (it: WindowInfo) => it.kind === 'popup' && it.pid === window?.pid;
  const opened = came.find((it) => it.kind !== 'popup' && !before.windows.some(({ id }) => id === it.id));
  const closed = window !== undefined && !after.windows.some(({ id }) => id === window.id);
  const titleOf = ({ windows }: DesktopState) =>
    windows.find(({ id }) => id === (closed ? window.transientFor : window?.id))?.title;
  return {
    opened: opened && {
      key: opened.id,
      class: opened.class,
      title: opened.title,
      dialog: opened.kind === 'dialog' || opened.transientFor !== undefined,
    },
    openedByApp: (opened && window && dialogsOver(after.windows, window).includes(opened)) || undefined,
    closed: closed || undefined,
    popup: came.some(isOwnPopup) ? 'opened' : went.some(isOwnPopup) ? 'closed' : undefined,
    title: titleOf(before) !== titleOf(after) || undefined,
  };
}

/** A browser draws the edge of a letter or a rounded corner a little differently now and then. */
const isSpeck = ({ width, height }: Box): boolean => Math.max(width, height) <= (Math.min(width, height) <= 2 ? 24 : 4);

export function pixelEffect(
  before: ScreenPicture,
  after: ScreenPicture,
  window: WindowInfo,
  selfChanging: Box[],
  stray?: StrayPlaces,
): Effect {
  const bands = after.changedSince(before).map(({ box }) => box);
  // The margin is for `highlightsBetween`, which also looks at what is around a change.
  const compared = bands.length ? intersect(grow(bands.reduce(union), 2), window.box) : undefined;
  if (!compared) return {};
  const [old, now] = [before.crop(compared), after.crop(compared)];
  const anywhere = changedBox(old, now, selfChanging);
  if (!anywhere) return {};
  const ignored = stray ? [...stray.ignored, ...highlightsBetween(old, now, stray)] : [];
  const outside = changedPatches(old, now, [...selfChanging, ...ignored]).filter((it) => !differsFaintly(old, now, it));
  const area = outside.length ? outside.reduce(union) : anywhere;
  const isNoise = outside.length <= MOST_SPECKS && outside.every(isSpeck);
  return { screen: !isNoise || undefined, area: relativeTo(area, window.box) };
}

/**
 * On a busy machine the tree may show a tick box only before its press, or only after. Without its new state, a
 * replay would untick a box that is ticked already.
 */
export function withTick(effect: FrameEffect, snapshot: ElementSnapshot | undefined, pressedAt: number): FrameEffect {
  const { state, opened, gone } = effect;
  if (!snapshot?.state?.enabled || snapshot.state.mixed || state?.mixed) return effect;
  const { role = '', dom } = snapshot.target;
  // Chromium gives a page's switch this role. Such a button may also stay as it was, so only a late reading counts.
  const isLateSwitch = role === 'toggle button' && dom && snapshot.readAt >= pressedAt;
  if (!TICK_BOXES.has(role) && !isLateSwitch) return effect;
  if (state?.checked !== undefined || opened || gone || (!effect.area && effect.popup !== 'closed')) return effect;
  const checked = snapshot.readAt < pressedAt ? !snapshot.state.checked : snapshot.state.checked;
  // A radio button that is chosen already stays so.
  if (!checked && snapshot.element.quirks.radiosAreCheckBoxes) return effect;
  return { ...effect, state: { ...state, checked } };
}

export interface Gestured {
  snapshot: ElementSnapshot | undefined;
  window: WindowInfo | undefined;
  /** The gesture so far. */
  gesture: Gesture | undefined;
}

async function typingEffect(element: Element, typed: string): Promise<FrameEffect> {
  const [around, text, range] = await Promise.all([
    textAroundCaret(element, 2 * typed.length + 200),
    element.text(),
    element.selection(),
  ]);
  // A busy app is still catching up with the keys, which says nothing against the field.
  if (text !== undefined && text.length < typed.length && typed.startsWith(text) && (await element.states()).focused)
    return {};
  const characters = [...(text ?? '')];
  const completes =
    range && range.from < range.to && range.to === characters.length && (await element.states()).singleLine;
  return {
    value: (around && showsTyped(around.before + around.after, typed)) || undefined,
    heldLength:
      text === undefined ? undefined : gist(completes ? characters.slice(0, range.from).join('') : text).length,
    completion: completes ? characters.slice(range.from).join('') : undefined,
  };
}

/** What a click did in a text, or a click or key with Shift or Ctrl in a list. */
async function selectionEffect(element: Element, gesture: Gesture | undefined): Promise<FrameEffect> {
  const extendsSelection =
    gesture?.type === 'key'
      ? keysMean(gesture.keys, 'extendsSelection')
      : gesture?.type === 'click' && gesture.modifiers.includes('shift');
  if (extendsSelection) return { selection: await selectedRowsAt(element) };
  const [role, states] = await Promise.all([element.role(), element.states()]);
  const inText =
    gesture?.type === 'click' &&
    gesture.button === 'left' &&
    states.editable &&
    // The words around the caret may be a password.
    !(element.quirks.tellsHiddenText && !states.multiLine) &&
    (FIELDS.has(role) || role === 'document text' || role === 'section');
  // In a one-line field, more clicks select the value whatever it is.
  return inText && (gesture.count === 1 || !states.singleLine)
    ? { caret: await describeCaret(element, gesture.count > 1) }
    : {};
}

/** What has become of the element that was acted on. */
export async function elementEffect(apps: Apps, { snapshot, window, gesture }: Gestured): Promise<FrameEffect> {
  const inTerminal = window && keysReachTerminal(apps, window, snapshot?.target.role) === 'yes';
  const prompt = (inTerminal && apps.terminalSessions(window)[0]?.idle) || undefined;
  if (!snapshot) return { prompt };
  const element = snapshot.tree.afresh(snapshot.element);
  const typed = gesture?.type === 'text' ? gesture.text : undefined;
  if (typed !== undefined && !(typed === ' ' && isPressedBySpace(snapshot.target))) return typingEffect(element, typed);
  if (prompt && gesture?.type === 'key' && keysMean(gesture.keys, 'enter')) {
    const text = (await element.aroundCaret(OUTPUT_REACH))?.before ?? '';
    if (shellComplaint(lastOutput(text))) return { prompt, shellComplains: true };
  }
  const now = await (typed ? stateWithRowTick(element) : element.state());
  if (!now) return { prompt, gone: true };
  // A button may have been enabled just before the press, and disabled by it. Only a tick shows that nothing was done.
  const stayedDisabled = !now.enabled && snapshot.state?.enabled === false && now.checked === snapshot.state.checked;
  if (gesture?.type === 'click' && stayedDisabled && TOGGLES.has(await element.role()))
    return { prompt, disabled: true };
  // These count whenever they hold, since the state from before may have been read too late.
  const lasting = ['focused', 'selected', ...(snapshot.target.cell ? ['checked'] : [])];
  const changes = STATES.filter(
    (name) => now[name] !== snapshot.state?.[name] || (now[name] && lasting.includes(name)),
  );
  const state: ElementState = Object.fromEntries(changes.map((name) => [name, now[name]]));
  const hasLeftOrComeToMixed = Boolean(now.mixed) !== Boolean(snapshot.state?.mixed);
  if (hasLeftOrComeToMixed) return { prompt, state: now.mixed ? { mixed: true } : { checked: now.checked } };
  return { prompt, state: changes.length ? state : undefined, ...(await selectionEffect(element, gesture)) };
}
