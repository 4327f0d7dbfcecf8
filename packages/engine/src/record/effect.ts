// What an input did: the difference between the desktop before it and after it.

import type { Box, Effect, ElementState } from '@reprise/schema';
import type { Apps } from '../desktop/ports/apps.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { relativeTo } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { isPressedBySpace } from '../target/target.ts';
import { showsTyped } from '../text/compare.ts';
import { changedBox } from '../vision/diff.ts';
import { crop } from '../vision/images.ts';
import type { DesktopState } from './desktop-history.ts';
import type { ElementSnapshot } from './element-snapshot.ts';

const STATES = ['focused', 'checked', 'selected', 'expanded'] as const;
const TICK_BOXES = new Set(['check box', 'switch', 'check menu item']);

export function windowEffect(before: DesktopState, after: DesktopState, window: WindowInfo | undefined): Effect {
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
    closed: closed || undefined,
    popup: came.some(isOwnPopup) ? 'opened' : went.some(isOwnPopup) ? 'closed' : undefined,
    title: titleOf(before) !== titleOf(after) || undefined,
  };
}

/** `target` holds what a press changes whether or not it works: the thing pressed, and the ring round the earlier focus. */
export function pixelEffect(
  before: Pixels,
  after: Pixels,
  window: WindowInfo,
  selfChanging: Box[],
  target: Box[],
): Effect {
  if (before === after) return {};
  const [old, now] = [crop(before, window.box), crop(after, window.box)];
  const anywhere = changedBox(old, now, selfChanging);
  const outside = anywhere && target.length ? changedBox(old, now, [...selfChanging, ...target]) : anywhere;
  const area = outside ?? anywhere;
  return { screen: outside && true, area: area && relativeTo(area, window.box) };
}

/**
 * On a busy machine the tree may show a tick box only before its press, or only after. Without its new state, a
 * replay would untick a box that is ticked already.
 */
export function withTick(effect: Effect, snapshot: ElementSnapshot | undefined, pressedAt: number): Effect {
  const { state, opened, gone } = effect;
  if (!snapshot?.state?.enabled || !TICK_BOXES.has(snapshot.target.role ?? '')) return effect;
  if (state?.checked !== undefined || opened || gone || (!effect.area && effect.popup !== 'closed')) return effect;
  const checked = snapshot.readAt < pressedAt ? !snapshot.state.checked : snapshot.state.checked;
  return { ...effect, state: { ...state, checked } };
}

/** What has become of the element that was acted on. */
export async function elementEffect(
  apps: Apps,
  snapshot: ElementSnapshot | undefined,
  window: WindowInfo | undefined,
  typed?: string,
): Promise<Effect> {
  const prompt = (window && apps.terminalSessions(window)[0]?.idle) || undefined;
  if (!snapshot) return { prompt };
  const element = snapshot.tree.afresh(snapshot.element);
  if (typed !== undefined && !(typed === ' ' && isPressedBySpace(snapshot.target))) {
    const around = await element.aroundCaret(2 * typed.length + 200);
    return { value: (around && showsTyped(around.before + around.after, typed)) || undefined };
  }
  const now = await element.state();
  if (!now) return { prompt, gone: true };
  // These count whenever they hold, since the state from before may have been read too late.
  const lasting = ['focused', 'selected', ...(snapshot.target.cell ? ['checked'] : [])];
  const changes = STATES.filter(
    (name) => now[name] !== snapshot.state?.[name] || (now[name] && lasting.includes(name)),
  );
  const state: ElementState = Object.fromEntries(changes.map((name) => [name, now[name]]));
  return { prompt, state: changes.length ? state : undefined };
}
