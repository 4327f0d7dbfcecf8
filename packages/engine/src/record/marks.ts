// What a person says about the thing under the pointer, and the words in which the sign confirms it.

import { type Frame, type FrameEvent, MARK_KEYS, type MarkRequest, normalizeKeys, type Target } from '@reprise/schema';
import type { InputEvent } from '../desktop/ports/display.ts';
import { FIELDS, PROSE, TOGGLES } from '../desktop/tree/roles.ts';
import { shownValueOf } from '../desktop/tree/value.ts';
import { Failure } from '../failure.ts';
import { describeTarget } from '../target/describe.ts';
import { tidy } from '../text/compare.ts';
import { quote } from '../text/quote.ts';
import type { ElementSnapshot } from './element-snapshot.ts';

export type MarkEvent = Extract<FrameEvent, { type: 'mark' }>;
type Hotkey = keyof typeof MARK_KEYS;

export const hotkeyOf = (event: InputEvent): Hotkey | undefined =>
  (Object.keys(MARK_KEYS) as Hotkey[]).find(
    (kind) => event.type === 'key' && normalizeKeys(event.keys) === normalizeKeys(MARK_KEYS[kind]),
  );

export function refuseStrayFields({ kind, as, text }: MarkRequest): void {
  if (as !== undefined && kind !== 'read') throw new Failure('invalid_param', 'as goes with the kind read');
  if (text !== undefined && kind !== 'expect') throw new Failure('invalid_param', 'text goes with the kind expect');
}

/** What the marked element holds, which an `expect` mark is about. */
export async function contentOfMark(
  kind: MarkEvent['kind'],
  snapshot: ElementSnapshot | undefined,
): Promise<Pick<MarkEvent, 'value' | 'checked'>> {
  if (kind === 'point') return {};
  if (!snapshot)
    throw new Failure('target_not_found', 'Nothing was marked: the app does not say what is under the pointer');
  const { element, target, state, value } = snapshot;
  const role = target.role ?? '';
  if (role === 'password text') throw new Failure('wrong_field', 'Nothing was marked: this is a password field');
  if (kind === 'read') return {};
  if (TOGGLES.has(role)) return { checked: state?.checked ?? false };
  if (value !== undefined) return { value };
  if (FIELDS.has(role)) return { value: tidy((await shownValueOf(element)) ?? '') };
  return PROSE.has(role) ? { value: tidy((await element.text()) || (await element.words())) } : {};
}

const MARK_VERBS = { expect: 'Expect', read: 'Read', point: 'Point at' };

/** A recorded gesture in a few words. The text of a secret is in no frame. */
export function describeGesture({ event, target, window }: Pick<Frame, 'event' | 'target' | 'window'>): string {
  const what = (it?: Target) =>
    it?.role || it?.name ? describeTarget(it) : `a place in ${quote(window?.title ?? 'the desktop')}`;
  switch (event.type) {
    case 'click':
      return `${event.button === 'right' ? 'Right-click' : event.count > 1 ? 'Double-click' : 'Click'} ${what(target)}`;
    case 'drag':
      return `Drag ${what(target)}`;
    case 'hover':
      return `Hover over ${what(target)}`;
    case 'scroll':
      return `Scroll ${event.direction}`;
    case 'text':
      return `Type ${quote(event.text)}`;
    case 'secret':
      return 'Type a secret';
    case 'key':
      return `Press ${event.keys}`;
    case 'window':
      return `Go to ${quote(window?.title ?? 'the desktop')}`;
    case 'mark':
      return `${MARK_VERBS[event.kind]} ${what(target)}${event.as ? ` as ${event.as}` : ''}`;
    case 'shown':
      return `Expect ${quote(event.text)}`;
  }
}
