// Takes out of a recording what is not part of the task, and joins what belongs together.
import type { Effect, Frame, Target } from '@reprise/schema';
import { isBrowser } from '../desktop/apps/kinds.ts';
import { FIELDS, isPressedBySpace } from '../desktop/atspi/roles.ts';
import { sameBox } from '../geometry.ts';

/** One or more frames that will be one step. */
export type Beat = Frame & { frames: number[]; count?: number };

const SWITCHES_WINDOWS =
  /^((shift\+)?alt\+(shift\+)?(Tab|ISO_Left_Tab|Escape|grave)|(.*\+)?super(\+.*)?|ctrl\+alt\+(Left|Right|Up|Down|d|t)|alt\+F[12])$/i;
const SHOWS_DESKTOP = /^(super|ctrl\+alt)\+d$/i;
const LAUNCHERS = /appfinder|^rofi$|krunner|ulauncher|whiskermenu|^wrapper-2/i;
const INERT = new Set([
  'label',
  'static',
  'filler',
  'panel',
  'status bar',
  'separator',
  'tool bar',
  'menu bar',
  'heading',
  'paragraph',
  'section',
  'document web',
  'form',
]);

export const keysOf = (beat?: Beat): string => (beat?.event.type === 'key' ? beat.event.keys : '');
const usesKeyboard = (beat?: Beat): boolean => ['text', 'secret', 'key'].includes(beat?.event.type ?? '');
const didNothing = ({ effect }: Beat): boolean =>
  effect !== undefined &&
  Object.entries(effect).every(
    ([kind, it]) => !it || kind === 'prompt' || (kind === 'state' && Object.keys(it).join() === 'focused'),
  );
const sameField = (a: Beat, b: Beat): boolean => {
  const identity = ({ role, name, label, near, program }: Target) => JSON.stringify([role, name, label, near, program]);
  return (
    a.window?.id === b.window?.id && (!a.focus || !b.focus || identity(a.focus.element) === identity(b.focus.element))
  );
};

/** Ctrl+C, and the way back to the terminal in which `reprise record` runs. */
function dropEnding(beats: Beat[]): Beat[] {
  const last = beats.findLastIndex(
    (it) => it.window?.controller && usesKeyboard(it) && keysOf(it) !== 'ctrl+c' && !SWITCHES_WINDOWS.test(keysOf(it)),
  );
  return beats.filter((it, i) => !it.window?.controller || i <= last || SHOWS_DESKTOP.test(keysOf(it)));
}

/** Replay goes to a window directly, so the ways in which the person got there are left out. */
function dropWindowHandling(beats: Beat[]): Beat[] {
  const inShell = (it: Beat) => it.window?.kind === 'dock' || LAUNCHERS.test(it.window?.class ?? '');
  return beats.flatMap((beat, i): Beat[] => {
    const { event, window, target, effect, drop } = beat;
    const next = beats.slice(i + 1).find((it) => !inShell(it));
    if (SHOWS_DESKTOP.test(keysOf(beat))) {
      const bare = next?.window === undefined || next.window.kind === 'desktop';
      return bare ? [{ ...beat, event: { type: 'window' }, window: undefined }] : [];
    }
    if (event.type === 'window') {
      const before = beats[i - 1];
      // A task may end by opening or going to an app.
      const meant =
        before &&
        (inShell(before) || SWITCHES_WINDOWS.test(keysOf(before))) &&
        !beats.slice(i + 1).some((it) => it.event.type !== 'window');
      return meant && window?.kind === 'normal' && !next ? [beat] : [];
    }
    if (SWITCHES_WINDOWS.test(keysOf(beat)) || !window) return [];
    if (inShell(beat)) return next?.event.type === 'window' ? [] : [beat];
    if (!('point' in event)) return [beat];
    if (!target) return effect?.closed ? [{ ...beat, event: { type: 'key', keys: 'alt+F4' }, focus: undefined }] : [];
    const dragsWindow =
      event.type === 'drag' && drop?.window?.id === window.id && !sameBox(drop.window.box, window.box);
    return dragsWindow || (event.type === 'drag' && !drop) ? [] : [beat];
  });
}

/** A press on a menu that is let go on one of its items is two clicks. */
function splitMenuDrags(beats: Beat[]): Beat[] {
  return beats.flatMap((beat): Beat[] => {
    const { event, drop } = beat;
    if (event.type !== 'drag' || !drop?.target.popup || beat.target?.popup) return [beat];
    const click = {
      type: 'click',
      point: event.point,
      modifiers: event.modifiers,
      button: event.button,
      count: 1,
    } as const;
    return [
      { ...beat, event: click, drop: undefined, effect: { popup: 'opened' } },
      {
        ...beat,
        event: { ...click, button: 'left', point: event.to },
        target: drop.target,
        drop: undefined,
        effect: beat.effect && { ...beat.effect, state: undefined, popup: 'closed' },
      },
    ];
  });
}

function isAddressBar({ event, window, target }: Beat): boolean {
  if (event.type !== 'click' || event.button !== 'left' || !isBrowser(window?.class) || !target?.box) return false;
  const roles = target.ancestors?.map((it) => it.role) ?? [];
  return (
    ['entry', 'combo box'].includes(target.role ?? '') &&
    roles.includes('tool bar') &&
    !roles.includes('document web') &&
    target.box.y < 160 &&
    target.box.width > 200
  );
}

/** GTK's file chooser makes its field for a path when a path begins, and loses keys that follow at once. Ctrl+L makes it first. */
function openPathFields(beats: Beat[]): Beat[] {
  const isField = (it: Beat) => FIELDS.has(it.focus?.element.role ?? '');
  const inChooser = ({ focus, target }: Beat) =>
    (focus?.element ?? target)?.ancestors?.some(({ role }) => role === 'file chooser');
  const choosers = new Set(beats.filter(inChooser).map(({ window }) => window?.id));
  return beats.flatMap((beat, i): Beat[] => {
    const { event, window, focus } = beat;
    if (!choosers.has(window?.id) || event.type !== 'text' || !/^[/~]/.test(event.text)) return [beat];
    // The focus cannot be read while it moves. Ctrl+L would close a field that earlier input has opened.
    const before = beats[i - 1]?.window?.id === window?.id ? beats[i - 1] : undefined;
    if (!focus && (usesKeyboard(before) || FIELDS.has(before?.target?.role ?? ''))) return [beat];
    // Where the focus was read after the first key, it is in the new field already.
    if (isField(beat) && (focus?.element.label || before)) return [beat];
    const inField = beats.slice(i, i + 2).find((it) => it.window?.id === window?.id && isField(it));
    return [
      { ...beat, event: { type: 'key', keys: 'ctrl+l' }, focus: undefined, effect: {} },
      { ...beat, focus: inField?.focus, effect: { ...beat.effect, value: true } },
    ];
  });
}

function pressBySpace(beat: Beat, i: number, beats: Beat[]): Beat {
  const { event, focus } = beat;
  const before = beats[i - 1]?.event;
  // Letters that are typed into a list seek a row, and a space may be one of them.
  if (focus?.element.cell && before?.type === 'text' && before.text.trim()) return beat;
  if (event.type !== 'text' || !/^ +$/.test(event.text) || !focus || !isPressedBySpace(focus.element)) return beat;
  return {
    ...beat,
    event: { type: 'key', keys: 'space' },
    count: event.text.length > 1 ? event.text.length : undefined,
  };
}

function dropIdle(beats: Beat[]): Beat[] {
  const opensMenu = (it?: Beat) =>
    it?.event.type === 'click' &&
    it.effect?.popup === 'opened' &&
    (it.target?.role === 'menu' || it.event.button === 'right') &&
    !it.target?.popup;
  const backsOut = (it?: Beat) => keysOf(it) === 'Escape' && it?.effect?.popup === 'closed';
  return beats.filter((beat, i) => {
    const { event, target } = beat;
    const [before, next] = [beats[i - 1], beats[i + 1]];
    // A right click also selects, which a later key may depend on.
    const menuAlone = (open?: Beat, close?: Beat) =>
      opensMenu(open) && open?.target?.role === 'menu' && backsOut(close);
    if (menuAlone(beat, next) || menuAlone(before, beat)) return false;
    // An item that a tree knows is reached wherever its list is scrolled to.
    if (
      event.type === 'scroll' &&
      beat.popup &&
      beats.slice(i + 1).find((it) => it.event.type !== 'scroll')?.target?.ancestors
    )
      return false;
    if (!didNothing(beat)) return true;
    if (event.type === 'scroll') return false;
    const inert = target?.ancestors ? INERT.has(target.role ?? '') : !target?.name && !target?.label && !target?.role;
    return !(event.type === 'click' && inert && !(usesKeyboard(next) && next?.window?.id === beat.window?.id));
  });
}

const together = (a?: Effect, b?: Effect): Effect | undefined =>
  a && { ...a, ...b, area: a.area ?? b?.area, screen: a.screen ?? b?.screen, value: a.value && (b?.value ?? true) };

/** The two as one beat, if they are one act of typing. */
function joined(last: Beat, beat: Beat, next?: Beat): Beat | undefined {
  const quiet = !last.effect?.opened && !last.effect?.closed;
  if (!usesKeyboard(last) || !usesKeyboard(beat) || !sameField(last, beat) || !quiet) return undefined;
  const both = { ...last, frames: [...last.frames, ...beat.frames], effect: together(last.effect, beat.effect) };
  const [before, now, keys] = [last.event, beat.event, keysOf(beat)];
  if (before.type === 'secret') return now.type === 'secret' || keys === 'BackSpace' ? both : undefined;
  if (before.type === 'key')
    return keys === before.keys && /^(BackSpace|Delete|Tab|Left|Right|Up|Down|shift\+(Left|Right|Up|Down))$/.test(keys)
      ? { ...both, count: (last.count ?? 1) + 1 }
      : undefined;
  if (before.type !== 'text') return undefined;
  const withText = (text: string): Beat => ({ ...both, event: { type: 'text', text } });
  if (now.type === 'text') {
    const whole = withText(before.text + now.text);
    // Spaces alone cannot be read back.
    const worded = before.text.trim() ? (now.text.trim() ? whole : last) : beat;
    return { ...whole, effect: whole.effect && { ...whole.effect, value: worded.effect?.value } };
  }
  const goesOn = next?.event.type === 'text' && sameField(last, next);
  const letters = [...before.text];
  // The first letter may have replaced a selection, so it is taken back only if another follows.
  if (keys === 'BackSpace' && letters.length > (goesOn ? 0 : 1)) return withText(letters.slice(0, -1).join(''));
  const inEditor = last.focus?.element.oneLine === false && last.focus.element.role === 'text';
  return keys === 'Return' &&
    inEditor &&
    beat.effect?.popup === undefined &&
    !beat.effect?.opened &&
    !beat.effect?.closed
    ? withText(`${before.text}\n`)
    : undefined;
}

function joinTyping(beats: Beat[]): Beat[] {
  const result: Beat[] = [];
  for (const [i, beat] of beats.entries()) {
    const last = result.at(-1);
    const one = last && joined(last, beat, beats[i + 1]);
    result.splice(one ? -1 : result.length, 1, one ?? beat);
  }
  return result;
}

export function clean(frames: Frame[]): Beat[] {
  const beats = splitMenuDrags(
    dropEnding(dropWindowHandling(frames.map((frame) => ({ ...frame, frames: [frame.index] })))),
  );
  const shortcuts = beats.map(
    (beat): Beat =>
      isAddressBar(beat)
        ? { ...beat, event: { type: 'key', keys: 'ctrl+l' }, target: undefined, focus: undefined, effect: {} }
        : beat,
  );
  return joinTyping(dropIdle(openPathFields(shortcuts.map(pressBySpace))));
}
