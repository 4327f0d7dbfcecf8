// When two message boxes ask the same.

import { includesWords, tidy } from './compare.ts';
import { asWord, escapeRegExp } from './patterns.ts';
import { PHRASES } from './phrases.ts';

const TIME_OF_DAY = /\b\d{1,2}:\d\d(:\d\d)?\b/g;
/** A number that is a word of its own, and so no part of a name such as `invoice1001.pdf`. */
const AMOUNT = /(?<![\p{L}\p{N}._-])\d+(?:[.,]\d+)*(?![\p{L}\p{N}]|[._-]\w)/gu;
const QUOTATION = /(["“„«][^"“”»]*["”“»])/u;

const lasting = (text: string): string =>
  tidy(text).replace(PHRASES.duration, '#').replace(PHRASES.newDocumentName, '$1').replace(TIME_OF_DAY, '#');

/**
 * The same words about the same thing. Only times may differ. Where parameters name the thing, its amounts may too, since
 * they were those of the recorded one, and `*` stands for its other words. `values` are those parameters.
 */
export function sameQuestion(recorded: string, asked: string, values: string[] = []): boolean {
  const [ours, theirs] = [lasting(recorded), lasting(asked)];
  if (!values.length || ours === theirs) return ours === theirs;
  const withoutAmounts = (text: string) =>
    text
      .split(QUOTATION)
      .map((part, i) => (i % 2 ? part : part.replace(AMOUNT, (amount) => (values.includes(amount) ? amount : '#'))))
      .join('');
  // "invoice 1001" includes "invoice 100", so a value must also stand as whole words where it did.
  const standsIn = (text: string, value: string) => new RegExp(asWord(tidy(value)), 'u').test(text);
  const isNamed = (value: string) => (standsIn(ours, value) ? standsIn(theirs, value) : includesWords(theirs, value));
  const pattern = new RegExp(`^${withoutAmounts(ours).split('*').map(escapeRegExp).join('.+')}$`, 'u');
  return pattern.test(withoutAmounts(theirs)) && values.every(isNamed);
}

export const isQuestion = (text: string): boolean => /[?？؟](\s|$)/.test(text);
