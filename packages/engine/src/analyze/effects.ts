// Which of the things that followed an input belong to it, and so must follow it again.

import type { Effect, ElementState } from '@reprise/schema';
import { keysMean } from '@reprise/schema';
import { isBrowser, isTerminal } from '../desktop/apps/profiles.ts';
import { ADJUSTABLE, FIELDS, ITEMS, MENU_ITEMS, TOGGLES } from '../desktop/tree/roles.ts';
import { grow } from '../geometry.ts';
import { isInSheet } from '../target/target.ts';
import { gist, includesWords } from '../text/compare.ts';
import { encloses } from '../vision/boxes.ts';
import type { RecordedInput } from './recorded-input.ts';
import { keysOf } from './recorded-input.ts';

export const walksRows = (input?: RecordedInput): boolean => keysMean(keysOf(input), 'movesInRows');
export const copies = (input: RecordedInput): boolean => keysMean(keysOf(input), 'fillsClipboard');

function stateOf(input: RecordedInput): ElementState | undefined {
  const { event, target, effect } = input;
  const role = target?.role ?? '';
  const { focused, checked, mixed, selected, expanded } = effect?.state ?? {};
  if (mixed && event.type === 'click') return { mixed };
  if (keysMean(keysOf(input), 'space'))
    return checked !== undefined && !effect?.popup && !input.count ? { checked } : undefined;
  if (event.type !== 'click' || event.button !== 'left') return undefined;
  if (target?.popup) return role === 'check menu item' && checked !== undefined ? { checked } : undefined;
  if (FIELDS.has(role) || role === 'terminal') return focused ? { focused } : undefined;
  // Swing's items count as labels, even those that are drawn as tick boxes.
  const isItem = ITEMS.has(role) || (role === 'label' && target?.ancestors?.[0]?.role === 'list');
  if ((TOGGLES.has(role) || isItem) && checked !== undefined && effect?.popup !== 'opened') return { checked };
  if (expanded !== undefined && effect?.popup === undefined) return { expanded };
  // A spreadsheet's cell is another object once it is selected.
  return selected && target && !isInSheet(target) && event.count === 1 && (role === 'page tab' || ITEMS.has(role))
    ? { selected }
    : undefined;
}

/** What arrow keys came to. A row does not count if keys walk on, a click picks anew, or a key names it as its target. */
function chosenBy(input: RecordedInput, next?: RecordedInput): string | undefined {
  if (!walksRows(input) || !next || next.window?.id !== input.window?.id) return undefined;
  if (next.focus?.chosen === input.focus?.chosen) return undefined;
  const isRow = ITEMS.has(next.focus?.element.role ?? '');
  return isRow && (next.event.type === 'key' || ITEMS.has(next.target?.role ?? '')) ? undefined : next.focus?.chosen;
}

/** A field that was empty and never said what it held holds what was typed. */
const filledUnseen = ({ effect, focus }: RecordedInput): boolean =>
  focus?.empty === true && effect?.heldLength === undefined;

/** In an editor, what else it holds next time is somebody's work, so only a form's field is ever replaced. */
function heldWhole(input: RecordedInput): boolean | undefined {
  const { event, effect, focus } = input;
  if (event.type !== 'text') return undefined;
  if (filledUnseen(input)) return true;
  const isFormField = focus?.element.oneLine || (focus?.element.dom && FIELDS.has(focus.element.role ?? ''));
  return isFormField && effect?.value && effect.heldLength !== undefined
    ? effect.heldLength === gist(event.text).length
    : undefined;
}

/** A value counts if it was picked. One that a button made up, such as today's date, will be another next time. */
function filledBy({ event, effect, target }: RecordedInput): Effect['fills'] {
  const fills = effect?.renamed ? undefined : effect?.fills;
  const isPicked =
    event.type === 'key' || (target?.name !== undefined && fills && includesWords(fills.value, target.name));
  return isPicked && !effect?.closed && !effect?.title && !ADJUSTABLE.has(fills?.field.role ?? '') ? fills : undefined;
}

/** Every field has to be named, so that the compiler asks what becomes of a new one. */
type DecidedEffect = { [Kind in keyof Required<Effect>]: Effect[Kind] };

export function lastingEffect(input: RecordedInput, later: RecordedInput[]): DecidedEffect | undefined {
  const { event, effect, target, window, focus } = input;
  if (!effect) return undefined;
  const [next] = later;
  const role = target?.role ?? '';
  const keys = keysOf(input);
  const types = event.type === 'text' || event.type === 'secret';
  const inTerminal = focus?.element.role === 'terminal' || (isTerminal(window) && window?.kind === 'normal');
  const leadsToTyping =
    next !== undefined && next.window?.id === window?.id && ['text', 'secret', 'key'].includes(next.event.type);
  const focuses =
    event.type === 'click' &&
    event.button === 'left' &&
    (FIELDS.has(role) ||
      role === 'terminal' ||
      effect.caret !== undefined ||
      (!role && !target?.name && leadsToTyping));
  const incidental =
    focuses ||
    event.type === 'scroll' ||
    (keysMean(keys, 'mayShowNothing') && !(keysMean(keys, 'delete') && !FIELDS.has(focus?.element.role ?? 'text')));

  const { opened } = effect;
  // In Tk, each dialog has a class of its own.
  const related =
    opened &&
    (effect.openedByApp || opened.class === window?.class || later.some((it) => it.window?.id === opened.key));
  const menuFollows =
    next?.target?.popup ||
    (event.type !== 'key' &&
      (role === 'combo box' || role === 'menu' || (event.type === 'click' && event.button === 'right')));
  // Whether typing brings up suggestions depends on the text, so it counts only if arrow keys then pick one.
  const opensPopup =
    effect.popup === 'opened' &&
    (types
      ? keysMean(keysOf(next), 'upOrDown')
      : menuFollows || (event.type === 'key' && !isBrowser(window) && !incidental));
  const closesPopup = effect.popup === 'closed' && (target?.popup || keysMean(keys, 'escape'));
  const structural = (related && opened) || effect.closed || opensPopup || closesPopup;
  // The recorder did not know how large a target was that no tree described.
  const isOwnChange =
    target?.box && effect.area && target.role === 'push button' && encloses(grow(target.box, 8), effect.area);
  // An app may use a toggle button as a plain one, as a calculator does for its keys.
  const springsBack = role === 'toggle button' && target?.ancestors && effect.state?.checked === undefined;
  const screen =
    effect.screen && !isOwnChange && !incidental && !structural && !(inTerminal && event.type === 'secret');
  return {
    opened: related ? opened : undefined,
    closed: effect.closed,
    popup: opensPopup || closesPopup ? effect.popup : undefined,
    title:
      (effect.title &&
        !types &&
        !inTerminal &&
        !incidental &&
        !opensPopup &&
        !keysMean(keys, 'editsText') &&
        !(related && opened?.dialog)) ||
      undefined,
    state: stateOf(input),
    gone: (effect.gone && screen && event.type === 'click' && !MENU_ITEMS.has(role)) || undefined,
    value: ((effect.value || filledUnseen(input)) && event.type === 'text') || undefined,
    whole: heldWhole(input),
    fills: filledBy(input),
    selection: effect.selection?.length && !(walksRows(next) && next?.effect?.selection) ? effect.selection : undefined,
    chosen: structural ? undefined : chosenBy(input, next),
    clipboard: (effect.clipboard && (copies(input) || event.type === 'click')) || undefined,
    prompt: (effect.prompt && keysMean(keys, 'enter')) || undefined,
    shellComplains: effect.shellComplains,
    // `withWarnings` adds this, from the steps that follow.
    unseenChoice: undefined,
    // `withOutcome` adds these, from what the windows showed.
    alarms: undefined,
    screen: screen || undefined,
    area: screen || (TOGGLES.has(role) && !springsBack) ? effect.area : undefined,
  };
}
