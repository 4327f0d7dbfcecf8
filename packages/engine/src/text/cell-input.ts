// How to type a value so that a spreadsheet keeps it. Left alone, it takes 007 for 7, 3/4 for a date and =1+1 for a formula.
import { sameWords } from './compare.ts';

export interface CellInput {
  /** What to type. */
  keys: string;
  /** The keys are a formula whose result is the text, because no prefix keeps such a text from being computed. */
  viaFormula?: boolean;
  /** Whether the committed cell is right, given what it shows and the number that it holds. */
  isHeldBy(shown: string, number: number | undefined): boolean;
}

const NUMBER = /^[-+]?(\d+([.,]\d+)?|[.,]\d+)$/;
/** A date, a time, an amount, a percentage, or a number with an exponent or with separators. */
const CONVERTIBLE = /^[-+(]?\p{Sc}?\s?\d[\d\s.,:/-]*(e[-+]?\d+|[ap]m|%|\p{Sc}|\))?$/iu;
/** A spreadsheet's numbers have no more significant digits than this. */
const MOST_DIGITS = 15;

const hasLeadingZero = (text: string): boolean => /^[-+]?0\d/.test(text);
const digitGroups = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

/** `demonstrated` is what was typed there in the recording. The value may be converted only as that was. */
export function cellInput(value: string, demonstrated: string | undefined): CellInput {
  const asText = (keys: string): CellInput => ({ keys, isHeldBy: (shown) => sameWords(shown, value) });
  if (NUMBER.test(value)) {
    const number = Number(value.replace(',', '.'));
    const losesDigits = value.replace(/\D/g, '').length > MOST_DIGITS;
    const losesZeros = (hasLeadingZero(value) || value.startsWith('+')) && !hasLeadingZero(demonstrated ?? '');
    const wasText = demonstrated !== undefined && !NUMBER.test(demonstrated) && String(number) !== value;
    if (losesDigits || losesZeros || wasText) return asText(`'${value}`);
    return { keys: value, isHeldBy: (shown, held) => sameWords(shown, value) || (held === number && /\d/.test(shown)) };
  }
  if (CONVERTIBLE.test(value)) {
    if (demonstrated !== undefined && (NUMBER.test(demonstrated) || !CONVERTIBLE.test(demonstrated)))
      return asText(`'${value}`);
    // A cell's format may shorten the year, or spell the month.
    const kept = (shown: string) =>
      digitGroups(value).filter((group) => digitGroups(shown).some((it) => it === group || it === group % 100));
    return {
      keys: value,
      isHeldBy: (shown) => kept(shown).length >= digitGroups(value).length - Number(/\p{L}/u.test(shown)),
    };
  }
  if (/^[=+-]./.test(value)) return { ...asText(`="${value.replaceAll('"', '""')}"`), viaFormula: true };
  return asText(value);
}
