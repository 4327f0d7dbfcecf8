// Which of the things that followed an input belong to it, and so must follow it again.
import type { Effect, ElementState } from '@reprise/schema';
import { isBrowser, isTerminal } from '../desktop/apps/kinds.ts';
import { FIELDS, ITEMS, isInSheet, MENU_ITEMS, TOGGLES } from '../desktop/atspi/roles.ts';
import { type Beat, keysOf } from './clean.ts';

/** These only move a caret or a selection, which may be where they would put it already. */
const MOVES_ONLY =
  /^((ctrl\+)?(shift\+)?(Home|End|Left|Right|Up|Down|Prior|Next|Page_Up|Page_Down)|ctrl\+[al]|(shift\+)?Tab|BackSpace|Delete|Escape)$/;
const COPIES = /^(ctrl\+(shift\+)?[cx]|ctrl\+Insert)$/i;

const ROW_KEYS = /^(shift\+)?(Up|Down|Home|End|Prior|Next|Page_Up|Page_Down)$/;

export const walksRows = (beat?: Beat): boolean => ROW_KEYS.test(keysOf(beat));
export const copies = ({ event }: Beat): boolean => event.type === 'key' && COPIES.test(event.keys);

function stateOf(beat: Beat): ElementState | undefined {
  const { event, target, effect } = beat;
  const role = target?.role ?? '';
  const { focused, checked, selected, expanded } = effect?.state ?? {};
  if (keysOf(beat) === 'space') return checked !== undefined && !effect?.popup && !beat.count ? { checked } : undefined;
  if (event.type !== 'click' || event.button !== 'left') return undefined;
  if (target?.popup) return role === 'check menu item' && checked !== undefined ? { checked } : undefined;
  if (FIELDS.has(role) || role === 'terminal') return focused ? { focused } : undefined;
  if ((TOGGLES.has(role) || ITEMS.has(role)) && checked !== undefined && effect?.popup !== 'opened') return { checked };
  if (expanded !== undefined && effect?.popup === undefined) return { expanded };
  // A spreadsheet's cell is another object once it is selected.
  return selected && target && !isInSheet(target) && event.count === 1 && (role === 'page tab' || ITEMS.has(role))
    ? { selected }
    : undefined;
}

/** What arrow keys came to. A row does not count if keys walk on, a click picks anew, or a key names it as its target. */
function chosenBy(beat: Beat, next?: Beat): string | undefined {
  if (!walksRows(beat) || !next || next.window?.id !== beat.window?.id) return undefined;
  if (next.focus?.chosen === beat.focus?.chosen) return undefined;
  const isRow = ITEMS.has(next.focus?.element.role ?? '');
  return isRow && (next.event.type === 'key' || ITEMS.has(next.target?.role ?? '')) ? undefined : next.focus?.chosen;
}

export function lastingEffect(beat: Beat, later: Beat[]): Effect | undefined {
  const { event, effect, target, window, focus } = beat;
  if (!effect) return undefined;
  const [next] = later;
  const role = target?.role ?? '';
  const keys = keysOf(beat);
  const types = event.type === 'text' || event.type === 'secret';
  const inTerminal = isTerminal(window?.class) && window?.kind === 'normal';
  const leadsToTyping =
    next !== undefined && next.window?.id === window?.id && ['text', 'secret', 'key'].includes(next.event.type);
  const focuses =
    event.type === 'click' &&
    event.button === 'left' &&
    (FIELDS.has(role) || role === 'terminal' || (!role && !target?.name && leadsToTyping));
  const incidental =
    focuses ||
    event.type === 'scroll' ||
    (MOVES_ONLY.test(keys) && !(keys === 'Delete' && !FIELDS.has(focus?.element.role ?? 'text')));

  const { opened } = effect;
  const related = opened && (opened.class === window?.class || later.some((it) => it.window?.id === opened.key));
  const menuFollows =
    next?.target?.popup ||
    (event.type !== 'key' &&
      (role === 'combo box' || role === 'menu' || (event.type === 'click' && event.button === 'right')));
  // Whether typing brings up suggestions depends on the text, so it counts only if arrow keys then pick one.
  const opensPopup =
    effect.popup === 'opened' &&
    (types
      ? /^(Up|Down)$/.test(keysOf(next))
      : menuFollows || (event.type === 'key' && !isBrowser(window?.class) && !incidental));
  const closesPopup = effect.popup === 'closed' && (target?.popup || keys === 'Escape');
  const structural = (related && opened) || effect.closed || opensPopup || closesPopup;
  const screen = effect.screen && !incidental && !structural && !(inTerminal && event.type === 'secret');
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
        !/^(ctrl\+[vxzy]|shift\+Insert)$/.test(keys) &&
        !(related && opened?.dialog)) ||
      undefined,
    state: stateOf(beat),
    gone: (effect.gone && screen && event.type === 'click' && !MENU_ITEMS.has(role)) || undefined,
    value: (effect.value && event.type === 'text') || undefined,
    chosen: structural ? undefined : chosenBy(beat, next),
    clipboard: (effect.clipboard && (copies(beat) || event.type === 'click')) || undefined,
    prompt: (effect.prompt && /Return|Enter$/.test(keys)) || undefined,
    screen: screen || undefined,
    area: screen || TOGGLES.has(role) ? effect.area : undefined,
  };
}
