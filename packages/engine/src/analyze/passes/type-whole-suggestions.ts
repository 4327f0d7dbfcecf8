import { keysMean } from '@reprise/schema';
import { contains } from '../../geometry.ts';
import { isSameControl } from '../../target/target.ts';
import { gist, includesWords, mentions } from '../../text/compare.ts';
import { keysOf, type Pass, type RecordedInput } from '../recorded-input.ts';

/** What the typed field came to show, if the inputs after the typing begin by picking a suggestion for it. */
function suggestionIn(later: RecordedInput[], typing: RecordedInput): string | undefined {
  const field = typing.focus?.element;
  const end = later.findIndex((it) => it.event.type !== 'hover' && !keysMean(keysOf(it), 'upOrDown'));
  const fills = later.slice(0, end + 1).findLast(({ effect }) => effect?.fills)?.effect?.fills;
  if (fills) return isSameControl(field, fills.field) ? fills.value : undefined;
  // A list's own search field goes away with the list, and never shows the choice.
  const { target, effect, event } = later[end] ?? {};
  // An option that a page gives no role is only some words that the typing has brought up.
  const area = typing.effect?.area;
  const isBroughtUp = area && event?.type === 'click' && contains(area, event.point) && !effect?.title;
  const isOption = target?.role === 'list item' || (isBroughtUp && ['static', 'section'].includes(target?.role ?? ''));
  return field?.dom && isOption && effect?.gone ? target?.name : undefined;
}

/** "Ber" brings up "Bergen" but no other town, so a suggestion that is a parameter is typed whole before it is picked. */
export const typeWholeSuggestions: Pass = (inputs, values) =>
  inputs.map((input, i) => {
    const { event, effect, focus } = input;
    if (event.type !== 'text' || focus?.element.oneLine === false || !event.text.trim()) return input;
    if (values.some((it) => includesWords(event.text, it))) return input;
    const picked = suggestionIn(inputs.slice(i + 1), input) ?? '';
    const value = values.find((it) => mentions(it, event.text) && includesWords(picked, it));
    const isAllItHeld = effect?.heldLength === undefined || effect.heldLength === gist(event.text).length;
    if (!value || !isAllItHeld) return input;
    const heldLength = effect?.heldLength === undefined ? undefined : gist(value).length;
    return { ...input, event: { ...event, text: value }, effect: effect && { ...effect, heldLength } };
  });
