import { keysMean } from '@reprise/schema';
import { gist, includesWords, mentions } from '../../text/compare.ts';
import { keysOf, type Pass, type RecordedInput } from '../recorded-input.ts';

/** The words of the suggestion that these inputs begin by picking, with a click or with arrow keys. */
function suggestionIn(later: RecordedInput[]): (string | undefined)[] {
  const end = later.findIndex((it) => !keysMean(keysOf(it), 'upOrDown'));
  const [pick] = end < 0 ? [] : later.slice(end);
  if (pick?.event.type === 'click' && end === 0) return [pick.target?.name];
  return pick?.event.type === 'key' && end > 0 ? [pick.effect?.fills?.value, pick.focus?.chosen] : [];
}

/** "Ber" brings up "Bergen" but no other town, so a suggestion that is a parameter is typed whole before it is picked. */
export const typeWholeSuggestions: Pass = (inputs, values) =>
  inputs.map((input, i) => {
    const { event, effect, focus } = input;
    if (event.type !== 'text' || focus?.element.oneLine === false || !event.text.trim()) return input;
    if (values.some((it) => includesWords(event.text, it))) return input;
    const picked = suggestionIn(inputs.slice(i + 1));
    const value = values.find(
      (it) => mentions(it, event.text) && picked.some((words) => includesWords(words ?? '', it)),
    );
    const isAllItHeld = effect?.heldLength === undefined || effect.heldLength === gist(event.text).length;
    if (!value || !isAllItHeld) return input;
    const heldLength = effect?.heldLength === undefined ? undefined : gist(value).length;
    return { ...input, event: { ...event, text: value }, effect: effect && { ...effect, heldLength } };
  });
