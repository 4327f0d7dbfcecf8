import { keysMean } from '@reprise/schema';
import { gist } from '../../text/compare.ts';
import type { Pass } from '../recorded-input.ts';
import { keysOf } from '../recorded-input.ts';

/** Where the person accepted what the app added to their typing, the whole is typed. Next time it may add something else. */
export const keepCompletions: Pass = (inputs) =>
  inputs.map((input, i) => {
    const { event, effect } = input;
    if (event.type !== 'text' || !effect?.completion || !keysMean(keysOf(inputs[i + 1]), 'acceptsCompletion'))
      return input;
    const heldLength = (effect.heldLength ?? 0) + gist(effect.completion).length;
    return { ...input, event: { ...event, text: event.text + effect.completion }, effect: { ...effect, heldLength } };
  });
