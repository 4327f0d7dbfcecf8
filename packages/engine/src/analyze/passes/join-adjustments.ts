import { keysMean, type Target } from '@reprise/schema';
import { ADJUSTABLE } from '../../desktop/tree/roles.ts';
import { isSameControl } from '../../target/target.ts';
import { asAdjustment, keysOf, type Pass, type RecordedInput, usesKeyboard } from '../recorded-input.ts';

function turns(input: RecordedInput | undefined, control: Target): boolean {
  if (!input || input.unproved || input.effect?.opened || input.effect?.closed || input.effect?.popup) return false;
  const { event, target, focus } = input;
  if (event.type === 'key') return keysMean(keysOf(input), 'movesSlider') && isSameControl(focus?.element, control);
  const isPlain = event.type === 'scroll' || ('button' in event && event.button === 'left');
  return isPlain && isSameControl(target, control);
}

/** The clicks, drags, notches and arrow keys on a slider or a spin button become the value that it came to. */
export const joinAdjustments: Pass = (inputs) => {
  const joined: RecordedInput[] = [];
  for (const [i, input] of inputs.entries()) {
    const { field } = input.effect?.fills ?? {};
    const next = inputs[i + 1];
    // A value that was read late may hold the first of the keys that followed.
    const onlyFocuses = input.event.type === 'click' && usesKeyboard(next) && next?.focus?.element.role === field?.role;
    const canBeSet = field?.role === 'slider' || (input.effect?.takesTyping && !onlyFocuses);
    const isFoundInTree = !field?.byPicture || field.order !== undefined;
    if (!field || !ADJUSTABLE.has(field.role ?? '') || !isFoundInTree || !canBeSet || !turns(input, field)) {
      joined.push(input);
      continue;
    }
    const first = joined.findLastIndex((it) => it.window?.id !== input.window?.id || !turns(it, field)) + 1;
    joined.push(asAdjustment([...joined.splice(first), input]));
  }
  return joined;
};
