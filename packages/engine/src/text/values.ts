// Numbers, dates and times as a control shows them.
import { tidy } from './compare.ts';

const ONE_NUMBER = /^[^\d-]*?(-?\d+(?:[.,]\d+)?)\D*$/;
const THOUSANDS = new RegExp(`(?<=\\d)[${(1000).toLocaleString().replace(/\d/g, '')}](?=\\d{3}(\\D|$))`, 'g');

/** The number in a text such as "12.5 cm". A text with several, such as a date, has none. */
export function numberIn(text: string): number | undefined {
  const digits = ONE_NUMBER.exec(tidy(text.replace(THOUSANDS, '')).replace('−', '-'))?.[1];
  return digits === undefined ? undefined : Number(digits.replace(',', '.'));
}

const wordsIn = (text: string): string => (text.toLowerCase().match(/\p{L}+/gu) ?? []).join(' ');
const partsOf = (text: string): string =>
  (text.toLowerCase().match(/\d+|\p{L}+/gu) ?? []).map((it) => it.replace(/^0+(?=\d)/, '')).join(' ');

/** Whether a control shows the value. It may add zeros, and a unit where none was given. */
export function showsValue(shown: string, value: string): boolean {
  const number = numberIn(value);
  if (number === undefined) return partsOf(shown) === partsOf(value);
  return numberIn(shown) === number && (!wordsIn(value) || wordsIn(shown) === wordsIn(value));
}

/** Whether two texts have a number in common, as "Sunday 18" and "2027-04-18" do. */
export function shareNumber(a: string, b: string): boolean {
  const [ours, theirs] = [a, b].map((it) => (it.match(/\d+/g) ?? []).map(Number));
  return ours?.some((it) => theirs?.includes(it)) === true;
}
