// What a person says about the thing under the pointer.

import { type FrameEvent, MARK_KEYS, type MarkRequest, normalizeKeys, type Point } from '@reprise/schema';
import type { InputEvent, WindowInfo } from '../desktop/ports/display.ts';
import { FIELDS, PROSE, TOGGLES } from '../desktop/tree/roles.ts';
import { shownValueOf } from '../desktop/tree/value.ts';
import { Failure } from '../failure.ts';
import { contains } from '../geometry.ts';
import { tidy } from '../text/compare.ts';
import { type DesktopState, type WindowAtPoint, windowAt } from './desktop-history.ts';
import type { ElementSnapshot } from './element-snapshot.ts';
import type { PointerTracker } from './pointer-tracker.ts';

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
async function contentOfMark(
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

interface Marked {
  place: WindowAtPoint;
  snapshot: Promise<ElementSnapshot | undefined>;
  event: Extract<FrameEvent, { type: 'mark' | 'shown' }>;
}

/** A mark with a text is about `window`, which has the keys. Any other is about what lies at `point`. */
export async function markedAt(
  { kind, as, text }: MarkRequest & Pick<MarkEvent, 'kind'>,
  { now, point, window }: { now: DesktopState; point?: Point; window?: WindowInfo },
  pointerTracker: PointerTracker,
): Promise<Marked> {
  if (text !== undefined) {
    if (!window) throw new Failure('wrong_window', 'Nothing was marked: no window is active');
    return { place: { window }, snapshot: Promise.resolve(undefined), event: { type: 'shown', text } };
  }
  const place: WindowAtPoint = point ? windowAt(now, point) : {};
  const surface = place.popup ?? place.window;
  if (!point || !surface || !contains(surface.box, point))
    throw new Failure('target_not_found', 'Nothing was marked: the pointer is in no window');
  const snapshot = pointerTracker.snapshotAt(now.time, point, place);
  const content = await contentOfMark(kind, await snapshot);
  return { place, snapshot, event: { type: 'mark', kind, as, point, modifiers: [], ...content } };
}
