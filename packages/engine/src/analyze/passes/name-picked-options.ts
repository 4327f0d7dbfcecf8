import { includesWords } from '../../text/compare.ts';
import type { Pass } from '../recorded-input.ts';

/** OCR may catch only a part of an option's words. A parameter that it filled in must choose the option all the same. */
export const namePickedOptions: Pass = (inputs, values) =>
  inputs.map((input) => {
    const { target, effect, adjusts } = input;
    const value = effect?.fills?.value;
    if (!value || adjusts || !values.includes(value) || !target?.name || target.ancestors) return input;
    const isPart = /\p{L}{2}/u.test(target.name) && includesWords(value, target.name);
    return isPart ? { ...input, target: { ...target, name: value } } : input;
  });
